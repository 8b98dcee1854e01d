import Order

/-!
# Parity

The difference of a perceptron's value in each cell of `A` in turn, taken at the empty figure, is the
weight of the mask `A`. For parity each further cell doubles it and changes its sign.
-/

namespace Perceptrons

section

variable {Cell : Type} [DecidableEq Cell]

def differences : List Cell → (Figure Cell → Int) → Figure Cell → Int
  | [], f, X => f X
  | c :: A, f, X => differences A f (paint c true X) - differences A f (paint c false X)

def White (A : List Cell) (X : Figure Cell) : Prop := ∀ c ∈ A, X c = false

theorem White.cons {c : Cell} {A : List Cell} {X : Figure Cell} (white : White (c :: A) X)
    (absent : c ∉ A) : paint c false X = X ∧ White A X ∧ White A (paint c true X) := by
  refine ⟨funext fun x => ?_, fun x => ?_, fun x => ?_⟩ <;>
    have := white x <;> grind [paint]

theorem degree_differences {d : Int} {f : Figure Cell → Int} (h : Degree cell d f) (A : List Cell) :
    Degree cell (d - A.length) (differences A f) := by
  induction A with
  | nil => exact h.mono (by simp)
  | cons c A ih => exact (ih.flip c).mono (by simp; omega)

theorem differences_value (A : List Cell) (P : Perceptron Cell) (X : Figure Cell) :
    differences A (value P) X = (P.map fun (w, B) => w * differences A (mask B) X).sum := by
  induction A generalizing X with
  | nil => rfl
  | cons c A ih =>
    simp only [differences, ih, Int.mul_sub]
    clear ih
    induction P with
    | nil => rfl
    | cons term P ih => simp only [List.map_cons, List.sum_cons]; omega

theorem differences_mask {A : List Cell} (distinct : A.Nodup) (B : List Cell) {X : Figure Cell}
    (white : White A X) :
    differences A (mask B) X =
      if (∀ c ∈ A, c ∈ B) ∧ (∀ c ∈ B, c ∈ A ∨ X c = true) then 1 else 0 := by
  induction A generalizing X with
  | nil => simp [differences, mask]
  | cons c A ih =>
    obtain ⟨absent, distinct⟩ := List.nodup_cons.1 distinct
    obtain ⟨same, before, after⟩ := white.cons absent
    have := white c (by simp)
    rw [differences, same, ih distinct before, ih distinct after]
    by_cases c ∈ B <;> grind [paint]

theorem weight_eq_differences {A : List Cell} (distinct : A.Nodup) (P : Perceptron Cell) :
    weight P A = differences A (value P) fun _ => false := by
  rw [differences_value, weight]
  congr 2
  funext ⟨w, B⟩
  simp only [differences_mask distinct B (X := fun _ => false) fun _ _ => rfl]
  simp only [Bool.false_eq_true, or_false]
  split <;> simp

end

variable {n : Nat}

theorem size_paint {X : Figure (Fin n)} {c : Fin n} (white : X c = false) :
    size (paint c true X) = size X + 1 := by
  have order := List.perm_cons_erase (List.mem_finRange c)
  have rest := countP_paint ((List.nodup_finRange n).not_mem_erase (a := c)) (fun _ b => b) true X
  simp only [size, order.countP_eq, List.countP_cons, rest]
  simp [paint, white]

/-- If each cell moves `f` in parity's direction by an amount that is `Good`, and such amounts double
when added, then so do the repeated differences. -/
theorem differences_parity {f : Figure (Fin n) → Int} (Good : Nat → Int → Prop)
    (one : ∀ X Y, parity n X → ¬parity n Y → Good 0 (f X - f Y))
    (more : ∀ M a b, Good M a → Good M b → Good (M + 1) (a + b))
    (M : Nat) (A : List (Fin n)) (distinct : A.Nodup) (length : A.length = M + 1)
    (X : Figure (Fin n)) (white : White A X) :
    Good M ((-1) ^ (size X + M) * differences A f X) := by
  induction A generalizing M X with
  | nil => simp at length
  | cons c A ih =>
    obtain ⟨absent, distinct⟩ := List.nodup_cons.1 distinct
    obtain ⟨same, before, after⟩ := white.cons absent
    have larger := size_paint (white c (by simp))
    rw [differences, same]
    cases M with
    | zero =>
      obtain rfl : A = [] := by simpa using length
      have down := one X (paint c true X)
      have up := one (paint c true X) X
      simp only [parity, larger] at up down
      rw [neg_one_pow]
      split
      · simpa [differences] using up (by omega) (by omega)
      · simpa [differences, Int.neg_sub] using down (by omega) (by omega)
    | succ M =>
      have length : A.length = M + 1 := by simpa using length
      have := more M _ _ (ih M distinct length _ after) (ih M distinct length _ before)
      rw [larger, Nat.add_right_comm, Int.pow_succ] at this
      rw [← Nat.add_assoc, Int.pow_succ]
      exact cast (congrArg _ (by grind)) this

/-- A machine whose values on odd figures exceed those on even figures by `gap` has, on every mask of
`M + 1` cells, a weight of sign `(-1)^M` and size at least `2^M * gap`. -/
theorem thm10_1_gap (n M : Nat) (P : Perceptron (Fin n)) (gap : Int)
    (reliable : ∀ X Y, parity n X → ¬parity n Y → value P X ≥ value P Y + gap)
    (A : List (Fin n)) (distinct : A.Nodup) (length : A.length = M + 1) :
    (-1) ^ M * weight P A ≥ 2 ^ M * gap := by
  have := differences_parity (f := value P) (fun M a => 2 ^ M * gap ≤ a)
    (fun X Y odd even => by have := reliable X Y odd even; omega)
    (fun M a b _ _ => by rw [Int.pow_succ, Int.mul_right_comm]; omega)
    M A distinct length (fun _ => false) fun _ _ => rfl
  simpa [size, weight_eq_differences distinct] using this

/-- Integer weights that compute parity have a gap of 1. -/
theorem thm10_1 (n M : Nat) (P : Perceptron (Fin n)) (computes : Computes P (parity n))
    (A : List (Fin n)) (distinct : A.Nodup) (length : A.length = M + 1) :
    (-1) ^ M * weight P A ≥ 2 ^ M := by
  refine Int.mul_one (2 ^ M) ▸ thm10_1_gap n M P 1 (fun X Y => ?_) A distinct length
  rw [← computes X, ← computes Y]
  omega

/-- The polynomial that is 0 on odd figures and -1 on even ones. -/
theorem degree_parity (n : Nat) :
    Degree cell n fun X : Figure (Fin n) => ((size X % 2 : Nat) : Int) - 1 := by
  have odd (cells : List (Fin n)) :
      Degree cell cells.length fun X => ((cells.countP X % 2 : Nat) : Int) := by
    induction cells with
    | nil => exact .zero
    | cons c cells ih =>
      have change := (Degree.const 1 (by omega)).sub (ih.scale 2)
      refine ((ih.mono (by simp; omega)).add (.times c (change.mono (by simp)))).congr fun X => ?_
      cases h : X c <;> simp [cell, h] <;> omega
  exact ((odd (List.finRange n)).mono (by simp)).sub (.const 1 (by omega))

/-- One machine meets the bound on every mask. -/
theorem thm10_1_tight (n : Nat) :
    ∃ P : Perceptron (Fin n), Computes P (parity n) ∧
      ∀ (M : Nat) (A : List (Fin n)), A.Nodup → A.length = M + 1 → (-1) ^ M * weight P A = 2 ^ M := by
  obtain ⟨P, _, hP⟩ := (degree_parity n).perceptron
  refine ⟨P, fun X => by rw [hP, parity]; omega, fun M A distinct length => ?_⟩
  have := differences_parity (f := value P) (fun M a => a = 2 ^ M)
    (fun X Y => by simp only [hP, parity]; omega)
    (fun M a b _ _ => by omega) M A distinct length (fun _ => false) fun _ _ => rfl
  simpa [size, weight_eq_differences distinct] using this

/-- Parity on `n` cells has order exactly `n`. -/
theorem thm3_1 (n : Nat) : HasOrder (parity n) n := by
  refine ⟨fun k ⟨P, small, computes⟩ => Nat.le_of_not_lt fun lower => ?_,
    (degree_parity n).orderAtMost fun X => by rw [parity]; omega⟩
  have top := thm10_1 n (n - 1) P computes _ (List.nodup_finRange n) (by simp; omega)
  have degree := degree_value fun term mem => Int.ofNat_le.2 (small term mem)
  rw [weight_eq_differences (List.nodup_finRange n),
    (degree_differences degree _).vanishes (by simp; omega)] at top
  have : (0 : Int) < 2 ^ (n - 1) := Int.pow_pos (by omega)
  omega

end Perceptrons
