import Quadrants
import Symmetrisation

/-! # The AND and the OR of two predicates of order 1 -/

namespace Perceptrons

/-- Each of `a > c` and `b > c` has order exactly 1. -/
theorem thm4_0_parts (n : Nat) (nonempty : 0 < n) :
    HasOrder (majority n 0) 1 ∧ HasOrder (majority n 1) 1 := by
  suffices ∀ i : Fin 3, i ≠ 2 → HasOrder (majority n i) 1 from ⟨this 0 (by decide), this 1 (by decide)⟩
  intro i other
  refine ⟨fun k order => Nat.pos_of_ne_zero fun zero => ?_, ?_⟩
  · obtain ⟨g, degree, signs⟩ := symmetrise (fun t => t 2 < t i) (by simp [majority]) order
    have constant := (degree.shift fun j => if j = i then 1 else 0).vanishes (by omega)
      fun j => if j = i then 1 else 0
    have yes := (signs (fun j => if j = i then 1 else 0) fun _ => by omega).1 (by simp [other.symm])
    have no := (signs (fun _ => 0) fun _ => by omega).2 (by simp)
    simp only [Int.sub_self] at constant
    omega
  · exact (((degree_count i).sub (degree_count 2)).sub (.const 1 (by omega))).orderAtMost
      fun X => by rw [majority]; omega

/-- With `c` held at `N`, a combination `φ` of the two majorities has the signs of a polynomial in
`u` and `v`, where `a - c = e * u` and `b - c = e * v`. -/
theorem majorities_plane {n k N : Nat} (φ : Prop → Prop → Prop) (e : Int) (large : 2 * N ≤ n)
    (order : OrderAtMost (fun X => φ (majority n 0 X) (majority n 1 X)) k) :
    ∃ p, Degree plane k p ∧ ∀ u v : Int, (e * u).natAbs ≤ N → (e * v).natAbs ≤ N →
      (φ (0 < e * u) (0 < e * v) → 0 < p (u, v)) ∧ (¬φ (0 < e * u) (0 < e * v) → p (u, v) < 0) := by
  obtain ⟨g, degree, signs⟩ := symmetrise (fun t => φ (t 2 < t 0) (t 2 < t 1)) (by simp [majority]) order
  let counts (z : Int × Int) (i : Fin 3) : Int := N + if i = 2 then 0 else e * plane (i = 1) z
  refine ⟨_, degree.affine counts fun i => (Degree.const N (by omega)).add ?_, fun u v _ _ => ?_⟩
  · by_cases last : i = 2 <;> simp only [last, if_true, if_false]
    · exact .zero
    · exact (Degree.var _).scale e
  · have := signs (counts (u, v)) fun i => by simp only [counts, plane]; grind
    have shift (a : Int) : N < N + a ↔ 0 < a := by omega
    simpa [counts, plane, shift] using this

/-- `a > c` and `b > c` exceeds any order once the boxes are large enough. -/
theorem thm4_0_and (k : Nat) :
    ∃ N, ∀ n ≥ N, OrderAtLeast (fun X => majority n 0 X ∧ majority n 1 X) k := by
  obtain ⟨N, none⟩ := no_quadrant k
  refine ⟨2 * N, fun n large j order => Nat.le_of_not_lt fun lower => ?_⟩
  obtain ⟨p, degree, signs⟩ := majorities_plane And 1 large order
  obtain ⟨u, v, _, _, _, _, impossible⟩ := none p (degree.mono (by omega))
  refine impossible ⟨(signs _ _ ?_ ?_).1 ?_, (signs _ _ ?_ ?_).2 ?_, (signs _ _ ?_ ?_).2 ?_,
    (signs _ _ ?_ ?_).2 ?_⟩ <;> omega

/-- So does `a > c` or `b > c`. -/
theorem thm4_0_or (k : Nat) :
    ∃ N, ∀ n ≥ N, OrderAtLeast (fun X => majority n 0 X ∨ majority n 1 X) k := by
  obtain ⟨N, none⟩ := no_quadrant k
  refine ⟨2 * N, fun n large j order => Nat.le_of_not_lt fun lower => ?_⟩
  obtain ⟨p, degree, signs⟩ := majorities_plane Or (-1) large order
  obtain ⟨u, v, _, _, _, _, impossible⟩ := none _ ((degree.scale (-1)).mono (by omega))
  have := (signs u v (by omega) (by omega)).2 (by omega)
  have := (signs (-u) v (by omega) (by omega)).1 (by omega)
  have := (signs u (-v) (by omega) (by omega)).1 (by omega)
  have := (signs (-u) (-v) (by omega) (by omega)).1 (by omega)
  omega

end Perceptrons
