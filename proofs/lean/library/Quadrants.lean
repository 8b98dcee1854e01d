import Degree

/-!
# No polynomial singles out a quadrant

On the curve `|u| = s`, `|v| = s^D` the monomials of `p(u, v)` become distinct powers of `s`. At some
`s`, bounded in terms of the degree alone, one of them outweighs the rest. There `p` has a monomial's
signs in the four quadrants, and a monomial is positive in an even number of them.
-/

namespace Perceptrons

def sumBelow (x : Nat → Int) : Nat → Int
  | 0 => 0
  | K + 1 => sumBelow x K + x K

theorem sumBelow_add (x y : Nat → Int) (K : Nat) :
    sumBelow (fun k => x k + y k) K = sumBelow x K + sumBelow y K := by
  induction K <;> simp only [sumBelow] <;> omega

theorem sumBelow_single (x : Nat → Int) (k K : Nat) (rest : ∀ j, j ≠ k → x j = 0) :
    sumBelow x K = if k < K then x k else 0 := by
  induction K with
  | zero => rfl
  | succ K ih => have := rest K; grind [sumBelow]

/-- A term that is `K` times each of the other `K - 1` gives the sum its sign. -/
theorem sumBelow_sign {x : Nat → Int} {k K : Nat} (inside : k < K)
    (dominant : ∀ j < K, j ≠ k → K * (x j).natAbs ≤ (x k).natAbs) :
    (0 < sumBelow x K → 0 < x k) ∧ (sumBelow x K < 0 → x k < 0) := by
  have rest (J : Nat) (le : J ≤ K) :
      K * (sumBelow x J - if k < J then x k else 0).natAbs ≤ J * (x k).natAbs := by
    induction J with
    | zero => simp [sumBelow]
    | succ J ih =>
      have ih := ih (by omega)
      rw [Nat.succ_mul, sumBelow]
      by_cases same : J = k
      · subst same
        simp at ih ⊢
        omega
      · refine Nat.le_trans ?_ (Nat.add_le_add ih (dominant J le same))
        rw [← Nat.mul_add]
        exact Nat.mul_le_mul_left _ (by omega)
  have := Nat.le_of_mul_le_mul_left (rest K (Nat.le_refl _)) (by omega)
  omega

/-- Among the terms `a k * s^k` for `k ≤ K`, one is `M` times each other at some `s ≤ M^(2K)`. If the
newest term is not dominated, multiplying `s` by `M^2` makes it dominate. -/
theorem dominant_term (a : Nat → Nat) {M : Nat} (positive : 0 < M) (K : Nat) :
    ∃ k ≤ K, ∃ s, 0 < s ∧ s ≤ (M * M) ^ K ∧ ∀ j ≤ K, j ≠ k → M * (a j * s ^ j) ≤ a k * s ^ k := by
  have square := Nat.mul_pos positive positive
  induction K with
  | zero => exact ⟨0, by omega, 1, by omega, by simp, by omega⟩
  | succ K ih =>
    obtain ⟨k, inside, s, lower, upper, dominant⟩ := ih
    by_cases small : M * (a (K + 1) * s ^ (K + 1)) ≤ a k * s ^ k
    · refine ⟨k, by omega, s, lower, Nat.le_trans upper (Nat.pow_le_pow_right square (by omega)), ?_⟩
      intro j _ other
      by_cases newest : j = K + 1
      · exact newest ▸ small
      · exact dominant j (by omega) other
    refine ⟨K + 1, by omega, s * (M * M), Nat.mul_pos lower square, Nat.mul_le_mul_right _ upper, ?_⟩
    intro j _ _
    have before : a j * s ^ j ≤ M * (a (K + 1) * s ^ (K + 1)) := by
      by_cases same : j = k
      · subst same; omega
      · have := dominant j (by omega) same
        have := Nat.le_mul_of_pos_left (a j * s ^ j) positive
        omega
    have growth : (M * M) ^ j ≤ (M * M) ^ K := Nat.pow_le_pow_right square (by omega)
    have := Nat.mul_le_mul_left M (Nat.mul_le_mul before growth)
    rw [Nat.mul_pow s, Nat.mul_pow s, Nat.pow_succ (M * M)]
    refine Nat.le_trans (Nat.le_of_eq ?_) (Nat.le_trans this (Nat.le_of_eq ?_)) <;> ac_rfl

/-- The two coordinates of the plane. -/
abbrev plane (second : Bool) (z : Int × Int) : Int := if second then z.2 else z.1

/-- Monomial number `k`, among those with exponents below `D`. -/
def monomial (D k : Nat) (z : Int × Int) : Int := z.1 ^ (k % D) * z.2 ^ (k / D)

theorem Degree.coefficients {d : Int} {p : Int × Int → Int} (h : Degree plane d p) (D i j : Nat)
    (small : i + j + d < D) :
    ∃ c : Nat → Int, ∀ z, z.1 ^ i * z.2 ^ j * p z = sumBelow (fun k => c k * monomial D k z) (D * D) := by
  induction h generalizing i j with
  | zero => exact ⟨fun _ => 0, fun z => by rw [sumBelow_single _ 0] <;> simp⟩
  | const c _ =>
    have hi : i < D := by omega
    have inside : i + D * j < D * D := by
      have := Nat.mul_le_mul_left D (show j + 1 ≤ D by omega)
      rw [Nat.mul_succ] at this
      omega
    refine ⟨fun k => if k = i + D * j then c else 0, fun z => ?_⟩
    rw [sumBelow_single _ (i + D * j) _ (by simp +contextual)]
    simp [inside, monomial, Nat.mod_eq_of_lt hi, Nat.add_mul_div_left _ _ (show 0 < D by omega),
      Nat.div_eq_of_lt hi, Int.mul_comm]
  | add _ _ hf hg =>
    obtain ⟨a, ha⟩ := hf i j small
    obtain ⟨b, hb⟩ := hg i j small
    exact ⟨fun k => a k + b k, fun z => by simp only [Int.mul_add, Int.add_mul, ha, hb, sumBelow_add]⟩
  | times second _ hf =>
    cases second
    · obtain ⟨c, hc⟩ := hf (i + 1) j (by omega)
      exact ⟨c, fun z => by rw [← hc]; simp [plane, Int.pow_succ]; ac_rfl⟩
    · obtain ⟨c, hc⟩ := hf i (j + 1) (by omega)
      exact ⟨c, fun z => by rw [← hc]; simp [plane, Int.pow_succ]; ac_rfl⟩

theorem neg_pow (a : Int) (n : Nat) : (-a) ^ n = if n % 2 = 0 then a ^ n else -a ^ n := by
  rw [Int.neg_eq_neg_one_mul, Int.mul_pow, neg_one_pow]
  split <;> simp

/-- Within a square whose size depends only on `d`, no polynomial of degree `d` is positive in the
first quadrant and negative in the three others. -/
theorem no_quadrant (d : Nat) : ∃ N : Nat, ∀ p, Degree plane d p →
    ∃ u v : Nat, 0 < u ∧ u ≤ N ∧ 0 < v ∧ v ≤ N ∧
      ¬(0 < p (u, v) ∧ p (-u, v) < 0 ∧ p (u, -v) < 0 ∧ p (-u, -v) < 0) := by
  obtain ⟨D, above⟩ : ∃ D, d < D := ⟨d + 1, by omega⟩
  have positive : 0 < D * D := Nat.mul_pos (by omega) (by omega)
  refine ⟨((D * D * (D * D)) ^ (D * D - 1)) ^ D, fun p degree => ?_⟩
  obtain ⟨c, expand⟩ := degree.coefficients D 0 0 (by omega)
  simp only [Int.pow_zero, Int.one_mul] at expand
  obtain ⟨k, inside, s, lower, upper, dominant⟩ :=
    dominant_term (fun k => (c k).natAbs) positive (D * D - 1)
  have upper := Nat.pow_le_pow_left upper D
  refine ⟨s, s ^ D, lower, Nat.le_trans (Nat.le_self_pow (by omega) s) upper, Nat.pow_pos lower,
    upper, fun ⟨h₁, h₂, h₃, h₄⟩ => ?_⟩
  have signs (z : Int × Int) (hu : z.1.natAbs = s) (hv : z.2.natAbs = s ^ D) :
      (0 < p z → 0 < c k * monomial D k z) ∧ (p z < 0 → c k * monomial D k z < 0) := by
    have magnitude (j : Nat) : (c j * monomial D j z).natAbs = (c j).natAbs * s ^ j := by
      simp only [monomial, Int.natAbs_mul, Int.natAbs_pow, hu, hv, ← Nat.pow_mul, ← Nat.pow_add,
        Nat.mod_add_div]
    rw [expand]
    exact sumBelow_sign (x := fun k => c k * monomial D k z) (by omega) fun j _ other => by
      simpa only [magnitude] using dominant j (by omega) other
  have h₁ := (signs _ (by simp only; omega) (by simp only; omega)).1 h₁
  have h₂ := (signs _ (by simp only; omega) (by simp only; omega)).2 h₂
  have h₃ := (signs _ (by simp only; omega) (by simp only; omega)).2 h₃
  have h₄ := (signs _ (by simp only; omega) (by simp only; omega)).2 h₄
  simp only [monomial, neg_pow] at h₁ h₂ h₃ h₄
  by_cases hu : k % D % 2 = 0 <;> by_cases hv : k / D % 2 = 0 <;>
    simp only [hu, hv, if_true, if_false, Int.neg_mul, Int.mul_neg] at h₂ h₃ h₄ <;> omega

end Perceptrons
