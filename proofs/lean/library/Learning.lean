import Definitions

/-!
# Perceptron convergence

Each update moves the weights `w` at least `γ` along the separator `u`, and adds at most `R2` to their
squared length. Expanding `|R2 u - γ w|^2 ≥ 0` then bounds the number of updates.
-/

namespace Perceptrons

variable {n : Nat}

theorem dot_combination (a b : Rat) (u v w : Fin n → Rat) :
    dot w (fun i => a * u i + b * v i) = a * dot w u + b * dot w v := by
  unfold dot
  induction List.finRange n <;> simp only [List.map, List.sum_cons, List.sum_nil] <;> grind

theorem dot_comm (u v : Fin n → Rat) : dot u v = dot v u := by
  simp only [dot, Rat.mul_comm]

theorem dot_self (u : Fin n → Rat) : 0 ≤ dot u u := by
  unfold dot
  induction List.finRange n with
  | nil => exact Rat.le_refl
  | cons i _ ih =>
    have := Lean.Grind.OrderedRing.sq_nonneg (a := u i)
    simp only [List.map, List.sum_cons]
    grind

theorem dot_square (a b : Rat) (u v : Fin n → Rat) :
    dot (fun i => a * u i + b * v i) (fun i => a * u i + b * v i) =
      a * a * dot u u + 2 * a * b * dot u v + b * b * dot v v := by
  rw [dot_combination, dot_comm _ u, dot_comm _ v, dot_combination, dot_combination, dot_comm v u]
  grind

variable (x : Nat → Fin n → Rat) (label : Nat → Bool)

theorem updates_succ (T : Nat) :
    updates x label (T + 1) =
      updates x label T + if accepts (learned x label T) (x T) = label T then 0 else 1 := by
  simp [updates, List.range_succ, List.countP_cons]

theorem learned_bounds {u : Fin n → Rat} {γ R2 : Rat}
    (margin : ∀ t, γ ≤ sign (label t) * dot u (x t)) (radius : ∀ t, dot (x t) (x t) ≤ R2) (T : Nat) :
    updates x label T * γ ≤ dot u (learned x label T) ∧
      dot (learned x label T) (learned x label T) ≤ updates x label T * R2 := by
  induction T with
  | zero =>
    have zero (w : Fin n → Rat) : dot w (fun _ => 0) = 0 := by
      simpa [Rat.add_zero] using dot_combination 0 0 w w w
    simp [updates, learned, zero]
  | succ T ih =>
    rw [updates_succ, learned]
    split
    · exact ih
    rename_i mistake
    have along := dot_combination 1 (sign (label T)) (learned x label T) (x T) u
    have length := dot_square 1 (sign (label T)) (learned x label T) (x T)
    have margin := margin T
    have radius := radius T
    simp only [Rat.one_mul] at along length
    rw [along, length]
    cases h : label T <;> simp [h, sign, accepts] at mistake margin ⊢ <;> grind

/-- If `u` separates the examples with margin `γ`, and their squared lengths are at most `R2`, the rule
makes at most `R2 |u|^2 / γ^2` updates, in whatever order they come. -/
theorem thm11_1 (u : Fin n → Rat) (γ R2 : Rat) (positive : 0 < γ)
    (margin : ∀ t, γ ≤ sign (label t) * dot u (x t)) (radius : ∀ t, dot (x t) (x t) ≤ R2) (T : Nat) :
    updates x label T * γ ^ 2 ≤ R2 * dot u u := by
  have square (a b : Rat) (v : Fin n → Rat) := dot_square a b u v ▸ dot_self _
  have γγ := Rat.mul_pos positive positive
  have wide : 0 < R2 := by
    refine Rat.not_le.1 fun flat => ?_
    have zero : dot (x 0) (x 0) = 0 := by have := radius 0; have := dot_self (x 0); grind
    have uu := dot_self u
    have expanded := square γ (-(dot u u + 1) * sign (label 0)) (x 0)
    have := Rat.mul_le_mul_of_nonneg_left (margin 0) (Rat.mul_nonneg (Rat.le_of_lt positive) uu)
    have := Rat.mul_lt_mul_of_pos_left (a := 0) (b := sign (label 0) * dot u (x 0))
      (by have := margin 0; grind) positive
    have := Rat.mul_nonneg (Rat.le_of_lt γγ) uu
    simp only [zero, Rat.mul_zero, Rat.add_zero] at expanded
    grind
  obtain ⟨along, length⟩ := learned_bounds x label margin radius T
  have := square R2 (-γ) (learned x label T)
  have := Rat.mul_le_mul_of_nonneg_left along (Rat.le_of_lt (Rat.mul_pos wide positive))
  have := Rat.mul_le_mul_of_nonneg_left length (Rat.le_of_lt γγ)
  exact Rat.le_of_mul_le_mul_left (c := R2) (by grind) wide

/-- A rule that makes boundedly many updates makes a last one. -/
theorem last_update (bound : Nat) (bounded : ∀ T, updates x label T ≤ bound) :
    ∃ T, ∀ t ≥ T, accepts (learned x label t) (x t) = label t := by
  refine Classical.byContradiction fun never => ?_
  have many (k : Nat) : ∃ T, k ≤ updates x label T := by
    induction k with
    | zero => exact ⟨0, by omega⟩
    | succ k ih =>
      obtain ⟨T, reached⟩ := ih
      simp only [not_exists, Classical.not_forall] at never
      obtain ⟨t, later, mistake⟩ := never T
      have : updates x label T ≤ updates x label t := (List.range_sublist.2 later).countP_le
      exact ⟨t + 1, by rw [updates_succ, if_neg mistake]; omega⟩
  obtain ⟨T, _⟩ := many (bound + 1)
  have := bounded T
  omega

/-- If moreover every example comes again and again, the weights settle, and are right on all. -/
theorem thm11_1_converges (u : Fin n → Rat) (γ R2 : Rat) (positive : 0 < γ)
    (margin : ∀ t, γ ≤ sign (label t) * dot u (x t)) (radius : ∀ t, dot (x t) (x t) ≤ R2)
    (recurs : ∀ t T, ∃ s ≥ T, x s = x t ∧ label s = label t) :
    ∃ T, (∀ t ≥ T, learned x label t = learned x label T) ∧
      ∀ t, accepts (learned x label T) (x t) = label t := by
  obtain ⟨T, right⟩ := last_update x label (R2 * dot u u / γ ^ 2).floor.toNat fun T => by
    have bound := thm11_1 x label u γ R2 positive margin radius T
    have : (updates x label T : Int) ≤ (R2 * dot u u / γ ^ 2).floor :=
      Rat.le_floor_iff.2 (Rat.not_lt.1 fun over =>
        Rat.not_lt.2 bound ((Rat.div_lt_iff (Rat.pow_pos positive)).1 over))
    omega
  have settled (t : Nat) (later : T ≤ t) : learned x label t = learned x label T := by
    induction later with
    | refl => rfl
    | step later ih => rw [learned, if_pos (right _ later), ih]
  refine ⟨T, settled, fun t => ?_⟩
  obtain ⟨s, later, vector, answer⟩ := recurs t T
  rw [← vector, ← answer, ← settled s later, right s later]

end Perceptrons
