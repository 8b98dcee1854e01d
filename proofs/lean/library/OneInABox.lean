import Symmetrisation

/-! # One-in-a-box -/

namespace Perceptrons

theorem oneInABox_iff {m n : Nat} (X : Figure (Fin m × Fin n)) :
    oneInABox m n X ↔ ∀ i, 0 < (count X i : Int) := by
  simp [oneInABox, count, size]

theorem square_le {a b : Int} (lower : -b ≤ a) (upper : a ≤ b) : a * a ≤ b * b := by
  have := Int.mul_nonneg (a := b - a) (b := b + a) (by omega) (by omega)
  grind

theorem square_positive {a : Int} (h : a ≠ 0) : 0 < a * a := by
  rcases Int.lt_or_gt_of_ne h with h | h
  · exact Int.mul_pos_of_neg_of_neg h h
  · exact Int.mul_pos h h

/-- With `(t - 2i - 1)^2` black cells in box `i`, the predicate alternates on `t = 0, ..., 2m`. -/
theorem oneInABox_lower {m n : Nat} (large : 4 * m ^ 2 ≤ n) : OrderAtLeast (oneInABox m n) m := by
  intro k order
  obtain ⟨g, degree, signs⟩ := symmetrise (fun t => ∀ i, 0 < t i) oneInABox_iff order
  let curve (t : Int) (i : Fin m) : Int := (t - (2 * i.val + 1)) * (t - (2 * i.val + 1))
  have along : Degree line ((2 : Nat) * k) fun t => g (curve t) :=
    degree.comp curve 2 fun i =>
      have factor := (Degree.var (v := line) ()).sub (.const (2 * i.val + 1) (by omega))
      factor.mul factor
  suffices ((2 * m : Nat) : Int) ≤ (2 : Nat) * k by omega
  refine along.alternation fun t _ => ?_
  have signs := signs (curve t) fun i => by
    have := square_le (a := t - (2 * i.val + 1)) (b := 2 * m) (by omega) (by omega)
    have : (2 * m : Int) * (2 * m) = (4 * m ^ 2 : Nat) := by grind
    exact ⟨Int.le_trans (Int.natCast_nonneg _) (Int.le_of_eq Int.natAbs_mul_self),
      by simp only [curve]; omega⟩
  split
  · exact signs.1 fun i => square_positive (by omega)
  · refine signs.2 fun all => ?_
    have : (t : Int) - (2 * (t / 2 : Nat) + 1) = 0 := by omega
    have empty := all ⟨t / 2, by omega⟩
    simp only [curve, this] at empty
    omega

/-- The product of the counts is positive exactly when no box is empty. -/
theorem oneInABox_upper (m n : Nat) : OrderAtMost (oneInABox m n) m := by
  have product (boxes : List (Fin m)) : ∃ f : Figure (Fin m × Fin n) → Nat,
      Degree cell boxes.length (fun X => f X) ∧ ∀ X, f X ≠ 0 ↔ ∀ i ∈ boxes, count X i ≠ 0 := by
    induction boxes with
    | nil => exact ⟨fun _ => 1, .const _ (by simp), by simp⟩
    | cons i boxes ih =>
      obtain ⟨f, degree, signs⟩ := ih
      exact ⟨fun X => count X i * f X, ((degree_count i).mul degree).mono (by simp; omega),
        fun X => by rw [Nat.mul_ne_zero_iff, signs, List.forall_mem_cons]⟩
  obtain ⟨f, degree, signs⟩ := product (List.finRange m)
  refine ((degree.sub (.const 1 (by omega))).mono (by simp)).orderAtMost fun X => ?_
  have := signs X
  simp only [List.mem_finRange, true_implies] at this
  simp only [oneInABox_iff, Int.natCast_pos, Nat.pos_iff_ne_zero, ← this]
  omega

/-- "No box is empty", for `m` boxes of at least `4m^2` cells, has order exactly `m`. -/
theorem thm3_2 (m n : Nat) (large : 4 * m ^ 2 ≤ n) : HasOrder (oneInABox m n) m :=
  ⟨oneInABox_lower large, oneInABox_upper m n⟩

end Perceptrons
