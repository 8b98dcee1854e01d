import MachineDefinitions
import Order

/-! # Masks lose no order -/

namespace Perceptrons

variable {Cell : Type}

/-- A function of `k` cells has degree `k`: expand it on one cell at a time. -/
theorem degree_local (A : List Cell) (f : Figure Cell → Int)
    (sees_only : ∀ X Y, (∀ c ∈ A, X c = Y c) → f X = f Y) : Degree cell A.length f := by
  classical
  induction A generalizing f with
  | nil => exact (Degree.const (f fun _ => false) (by simp)).congr fun _ => sees_only _ _ (by simp)
  | cons c A ih =>
    have part (colour : Bool) := ih (fun X => f (paint c colour X)) fun X Y same =>
      sees_only _ _ fun x mem => by by_cases h : x = c <;> simp_all [paint]
    have change := Degree.times (d := (c :: A).length) c (((part true).sub (part false)).mono (by simp))
    refine (change.add ((part false).mono (by simp; omega))).congr fun X => ?_
    have own : f (paint c (X c) X) = f X :=
      sees_only _ _ fun x _ => by by_cases h : x = c <;> simp [paint, h]
    cases h : X c <;> simp [cell, h, ← own]

theorem degree_response {M : Machine Cell} {k : Nat} (small : ∀ term ∈ M, term.2.cells.length ≤ k) :
    Degree cell k (response M) := by
  induction M with
  | nil => exact .zero
  | cons term M ih =>
    rw [List.forall_mem_cons] at small
    have unit := degree_local term.2.cells (fun X => if term.2.fires X then term.1 else 0)
      fun X Y same => by rw [term.2.sees_only X Y same]
    exact (unit.mono (Int.ofNat_le.2 small.1)).add (ih small.2)

def maskUnit (A : List Cell) : LocalUnit Cell where
  cells := A
  fires X := A.all X
  sees_only X Y same := by
    rw [Bool.eq_iff_iff, List.all_eq_true, List.all_eq_true]
    exact forall_congr' fun c => forall_congr' fun mem => by rw [same c mem]

/-- Units that see at most `k` cells decide the same predicates as masks of at most `k` cells. -/
theorem thm1_5_1 (ψ : Predicate Cell) (k : Nat) :
    DecidedByUnits (fun cells => cells.length ≤ k) ψ ↔ OrderAtMost ψ k := by
  constructor
  · intro ⟨M, threshold, small, decides⟩
    exact ((degree_response small).sub (.const threshold (by omega))).orderAtMost fun X =>
      Int.sub_nonneg.trans (decides X)
  · intro ⟨P, small, computes⟩
    refine ⟨P.map fun term => (term.1, maskUnit term.2), 0, ?_, fun X => ?_⟩
    · exact List.forall_mem_map.2 fun term mem => small term mem
    rw [← computes X, response, value, List.map_map, List.map_congr_left]
    intro term _
    show (if term.2.all X then term.1 else 0) = term.1 * if term.2.all X then 1 else 0
    split <;> omega

end Perceptrons
