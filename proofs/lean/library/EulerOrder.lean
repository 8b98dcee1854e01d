import Collapsing
import Euler
import Parity

/-! # The order of the Euler number -/

namespace Perceptrons

variable {width height : Nat}

theorem degree_copies (shape : List Site) :
    Degree cell shape.length (copies (width := width) (height := height) shape) := by
  have one (p : Site) : Degree cell shape.length fun X : Figure (Fin width × Fin height) =>
      if shape.all fun d => isBlack X (p.1 - d.1, p.2 - d.2) then 1 else 0 := by
    refine ((degree_mask shape).affine (fun X d => isBlack X (p.1 - d.1, p.2 - d.2)) fun d => ?_)
    by_cases inside : 0 ≤ p.1 - d.1 ∧ p.1 - d.1 < width ∧ 0 ≤ p.2 - d.2 ∧ p.2 - d.2 < height
    · simp only [cell, isBlack, dif_pos inside]
      exact .var (v := cell) _
    · simp only [cell, isBlack, dif_neg inside]
      exact .zero
  unfold copies
  induction sites width height with
  | nil => exact .zero
  | cons p l ih => exact (ih.add (one p)).congr fun X => by rw [List.countP_cons]; split <;> simp

theorem degree_eulerNumber : Degree cell 4 (eulerNumber (width := width) (height := height)) :=
  .congr (.add (.sub (.sub ((degree_copies _).mono (by decide)) ((degree_copies _).mono (by decide)))
    ((degree_copies _).mono (by decide))) (degree_copies [(0, 0), (1, 0), (0, 1), (1, 1)]))
    (thm5_8_1 width height)

/-- Comparing the Euler number with a threshold has order at most 4, on every grid. -/
theorem thm5_8_1_order (width height : Nat) (threshold : Int) :
    OrderAtMost (fun X : Figure (Fin width × Fin height) => threshold ≤ eulerNumber X) 4 :=
  Degree.orderAtMost (k := 4) (degree_eulerNumber.sub (.const threshold (by omega))) fun _ =>
    Int.sub_nonneg

/-- Eight separate squares on 11 columns and 5 rows, one for each word of four bits with an odd sum.
A cell is black where `X` agrees with the word. The numbers of cells and of pairs do not depend on `X`,
and one square is full if `X` is odd. -/
def eightSquares (X : Figure (Fin 4)) (x y : Nat) : Bool :=
  if inside : x < 11 ∧ y < 5 ∧ x % 3 < 2 ∧ y % 3 < 2 then
    let bit : Fin 4 := ⟨x % 3 + 2 * (y % 3), by omega⟩
    X bit == ([1, 2, 4, 7, 8, 11, 13, 14].getD (x / 3 + 4 * (y / 3)) 0).testBit bit
  else false

theorem isBlack_eightSquares (wide : 11 ≤ width) (tall : 5 ≤ height) (X : Figure (Fin 4)) (p : Site) :
    isBlack (fun c : Fin width × Fin height => eightSquares X c.1 c.2) p =
      if 0 ≤ p.1 ∧ 0 ≤ p.2 then eightSquares X p.1.toNat p.2.toNat else false := by
  unfold isBlack
  split
  · rw [if_pos (by omega)]
  · split
    · rw [eightSquares, dif_neg (by omega)]
    · rfl

theorem eightSquares_parity (X : Figure (Fin 4)) :
    9 ≤ eulerNumber (fun c : Fin 11 × Fin 5 => eightSquares X c.1 c.2) ↔ parity 4 X := by
  obtain ⟨a, b, c, d, rfl⟩ : ∃ a b c d, X = fun i : Fin 4 => [a, b, c, d].getD i.val false :=
    ⟨X 0, X 1, X 2, X 3, funext fun | 0 | 1 | 2 | 3 => rfl⟩
  rw [thm5_8_1, parity]
  decide +revert +kernel

/-- Order 4 is needed, on every grid that has room for the eight squares. -/
theorem thm5_8_1_tight (width height : Nat) (wide : 11 ≤ width) (tall : 5 ≤ height) :
    HasOrder (fun X : Figure (Fin width × Fin height) => 9 ≤ eulerNumber X) 4 := by
  refine ⟨fun k order => ?_, thm5_8_1_order width height 9⟩
  have substitution : Substitution fun X (c : Fin width × Fin height) => eightSquares X c.1 c.2 :=
    fun c => by
    unfold eightSquares
    by_cases inside : c.1.val < 11 ∧ c.2.val < 5 ∧ c.1.val % 3 < 2 ∧ c.2.val % 3 < 2
    · simp only [dif_pos inside]
      cases Nat.testBit _ _
      · exact .inr (.inr ⟨_, fun _ => beq_false _⟩)
      · exact .inr (.inl ⟨_, fun _ => beq_true _⟩)
    · exact .inl ⟨false, fun _ => dif_neg inside⟩
  obtain ⟨P, small, computes⟩ := thm5_4_1 _ _ k substitution order
  refine (thm3_1 4).1 k ⟨P, small, fun X => (computes X).trans (.trans ?_ (eightSquares_parity X))⟩
  simp only [eulerNumber_eq, isBlack_eightSquares wide tall,
    isBlack_eightSquares (Nat.le_refl 11) (Nat.le_refl 5)]

end Perceptrons
