import Definitions
import Degree

/-!
# Order is degree

A predicate has order at most `k` exactly when a polynomial of degree `k` in the cells has its signs.
-/

namespace Perceptrons

variable {Cell : Type} {ψ : Predicate Cell} {f : Figure Cell → Int} {d : Int} {k : Nat}

/-- A cell as a variable. -/
def cell (c : Cell) (X : Figure Cell) : Int := if X c then 1 else 0

@[simp] theorem value_nil (X : Figure Cell) : value [] X = 0 := rfl

@[simp] theorem value_cons (term : Int × List Cell) (P : Perceptron Cell) (X : Figure Cell) :
    value (term :: P) X = term.1 * mask term.2 X + value P X := rfl

@[simp] theorem mask_nil (X : Figure Cell) : mask [] X = 1 := rfl

theorem mask_cons (c : Cell) (A : List Cell) (X : Figure Cell) :
    mask (c :: A) X = cell c X * mask A X := by
  cases h : X c <;> simp [mask, cell, h]

theorem degree_mask (A : List Cell) : Degree cell A.length (mask A) := by
  induction A with
  | nil => exact .const 1 (by simp)
  | cons c A ih => exact (Degree.times c (ih.mono (by simp))).congr (mask_cons c A)

theorem degree_value {P : Perceptron Cell} (small : ∀ term ∈ P, term.2.length ≤ d) :
    Degree cell d (value P) := by
  induction P with
  | nil => exact .zero
  | cons term P ih =>
    rw [List.forall_mem_cons] at small
    exact (((degree_mask term.2).mono small.1).scale term.1).add (ih small.2)

theorem Degree.perceptron (h : Degree cell d f) :
    ∃ P : Perceptron Cell, (∀ term ∈ P, term.2.length ≤ d) ∧ ∀ X, value P X = f X := by
  induction h with
  | zero => exact ⟨[], by simp⟩
  | const c h => exact ⟨[(c, [])], by simpa⟩
  | add _ _ hf hg =>
    obtain ⟨P, smallP, hP⟩ := hf
    obtain ⟨Q, smallQ, hQ⟩ := hg
    exact ⟨P ++ Q, List.forall_mem_append.2 ⟨smallP, smallQ⟩, fun X => by simp [← hP, ← hQ, value]⟩
  | times c h hf =>
    obtain ⟨P, small, hP⟩ := hf
    refine ⟨P.map fun term => (term.1, c :: term.2), ?_, fun X => ?_⟩
    · exact List.forall_mem_map.2 fun term mem => by have := small term mem; simp; omega
    · simp only [← hP]
      clear hP small
      induction P with
      | nil => simp
      | cons term P ih => simp [ih, mask_cons, Int.mul_add, Int.mul_left_comm]

theorem Degree.orderAtMost (h : Degree cell k f) (signs : ∀ X, 0 ≤ f X ↔ ψ X) : OrderAtMost ψ k := by
  obtain ⟨P, small, hP⟩ := h.perceptron
  exact ⟨P, fun term mem => Int.ofNat_le.1 (small term mem), fun X => hP X ▸ signs X⟩

/-- `2 * value + 1` has the predicate's signs, and is never zero. -/
theorem OrderAtMost.strict (h : OrderAtMost ψ k) :
    ∃ f, Degree cell k f ∧ ∀ X, (ψ X → 0 < f X) ∧ (¬ψ X → f X < 0) := by
  obtain ⟨P, small, computes⟩ := h
  have := degree_value fun term mem => Int.ofNat_le.2 (small term mem)
  refine ⟨_, (this.scale 2).add (.const 1 (by omega)), fun X => ?_⟩
  rw [← computes X]
  omega

theorem degree_countP {α : Type} (cells : List α) (place : α → Cell) :
    Degree cell 1 fun X => (cells.countP fun j => X (place j) : Nat) := by
  induction cells with
  | nil => exact .zero
  | cons j cells ih =>
    refine (ih.add (.var (place j))).congr fun X => ?_
    cases h : X (place j) <;> simp [cell, h]

theorem degree_count {m n : Nat} (i : Fin m) :
    Degree cell 1 fun X : Figure (Fin m × Fin n) => count X i :=
  degree_countP _ fun j => (i, j)

variable [DecidableEq Cell]

/-- The figure `X` with the colour of one cell set. -/
def paint (c : Cell) (colour : Bool) (X : Figure Cell) : Figure Cell :=
  fun x => if x = c then colour else X x

theorem degree_cell_paint (c : Cell) (colour : Bool) (x : Cell) :
    Degree cell 1 fun X => cell x (paint c colour X) := by
  by_cases h : x = c
  · exact (Degree.const (if colour then 1 else 0) (by omega)).congr (by simp [cell, paint, h])
  · exact (Degree.var x).congr (by simp [cell, paint, h])

theorem Degree.painted (h : Degree cell d f) (c : Cell) (colour : Bool) :
    Degree cell d fun X => f (paint c colour X) :=
  h.affine _ (degree_cell_paint c colour)

theorem Degree.flip (h : Degree cell d f) (c : Cell) :
    Degree cell (d - 1) fun X => f (paint c true X) - f (paint c false X) :=
  h.difference _ _ (degree_cell_paint c false) fun x =>
    ⟨if x = c then 1 else 0, fun X => by by_cases h : x = c <;> simp [cell, paint, h]⟩

theorem countP_paint {cells : List Cell} {c : Cell} (absent : c ∉ cells) (p : Cell → Bool → Bool)
    (colour : Bool) (X : Figure Cell) :
    (cells.countP fun x => p x (paint c colour X x)) = cells.countP fun x => p x (X x) :=
  List.countP_congr fun x mem => by
    have : x ≠ c := fun same => absent (same ▸ mem)
    simp [paint, this]

end Perceptrons
