import Order

/-! # The collapsing theorem -/

namespace Perceptrons

/-- Fixing, identifying or negating cells cannot raise the order. -/
theorem thm5_4_1 {Cell Cell' : Type} (F : Figure Cell → Figure Cell') (ψ : Predicate Cell') (k : Nat)
    (substitution : Substitution F) (order : OrderAtMost ψ k) :
    OrderAtMost (fun X => ψ (F X)) k := by
  obtain ⟨P, small, computes⟩ := order
  have degree := degree_value fun term mem => Int.ofNat_le.2 (small term mem)
  refine (degree.affine F fun y => ?_).orderAtMost fun X => computes (F X)
  rcases substitution y with ⟨b, h⟩ | ⟨x, h⟩ | ⟨x, h⟩
  · exact (Degree.const (if b then 1 else 0) (by omega)).congr (by simp [cell, h])
  · exact (Degree.var x).congr (by simp [cell, h])
  · refine ((Degree.const 1 (by omega)).sub (.var x)).congr fun X => ?_
    cases colour : X x <;> simp [cell, h, colour]

end Perceptrons
