import Order

/-! # A dual witness bounds the order from below -/

namespace Perceptrons

variable {Cell : Type}

def pairing (W : List (Int × Figure Cell)) (f : Figure Cell → Int) : Int :=
  (W.map fun (w, X) => w * f X).sum

theorem pairing_linear (W : List (Int × Figure Cell)) (c : Int) (f g : Figure Cell → Int) :
    pairing W (fun X => c * f X + g X) = c * pairing W f + pairing W g := by
  induction W with
  | nil => simp [pairing]
  | cons point W ih => simp only [pairing, List.map_cons, List.sum_cons] at *; grind

theorem pairing_value {W : List (Int × Figure Cell)} {P : Perceptron Cell}
    (cancels : ∀ term ∈ P, pairing W (mask term.2) = 0) : pairing W (value P) = 0 := by
  induction P with
  | nil =>
    clear cancels
    induction W <;> simp_all [pairing]
  | cons term P ih =>
    rw [List.forall_mem_cons] at cancels
    exact (pairing_linear W term.1 (mask term.2) (value P)).trans (by simp [cancels.1, ih cancels.2])

theorem pairing_positive {W : List (Int × Figure Cell)} {f : Figure Cell → Int}
    (agree : ∀ point ∈ W, point.1 ≠ 0 → 0 < point.1 * f point.2) :
    0 ≤ pairing W f ∧ ((∃ point ∈ W, point.1 ≠ 0) → 0 < pairing W f) := by
  induction W with
  | nil => simp [pairing]
  | cons point W ih =>
    rw [List.forall_mem_cons] at agree
    have := ih agree.2
    have : pairing (point :: W) f = point.1 * f point.2 + pairing W f := rfl
    by_cases zero : point.1 = 0 <;> grind

/-- A polynomial of lower degree would pair with the witness to a number both zero and positive. -/
theorem dual_witness (W : List (Int × Figure Cell)) (ψ : Predicate Cell) (k : Nat)
    (witness : DualWitness W ψ k) : OrderAtLeast ψ k := by
  refine fun j order => Nat.le_of_not_lt fun lower => ?_
  obtain ⟨f, degree, signs⟩ := order.strict
  obtain ⟨P, small, hP⟩ := degree.perceptron
  have zero : pairing W (value P) = 0 :=
    pairing_value fun term mem => witness.cancels _ (by have := small term mem; omega)
  have positive : 0 < pairing W f := by
    refine (pairing_positive fun point mem nonzero => ?_).2 witness.nonzero
    rcases Int.lt_or_gt_of_ne nonzero with h | h
    · exact Int.mul_pos_of_neg_of_neg h ((signs _).2 ((witness.signs point mem).2 h))
    · exact Int.mul_pos h ((signs _).1 ((witness.signs point mem).1 h))
  rw [funext hP] at zero
  omega

end Perceptrons
