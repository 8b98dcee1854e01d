/-!
# Polynomial functions

One notion of degree serves functions of figures, of counts and of a single number.
-/

namespace Perceptrons

variable {ι κ α β : Type} {v : ι → α → Int} {w : κ → β → Int} {d e : Int} {f g : α → Int}

/-- `f` is a polynomial of degree at most `d` in the functions `v i`. Only 0 has negative degree. -/
inductive Degree (v : ι → α → Int) : Int → (α → Int) → Prop
  | zero {d : Int} : Degree v d fun _ => 0
  | const {d : Int} (c : Int) : 0 ≤ d → Degree v d fun _ => c
  | add {d : Int} {f g : α → Int} : Degree v d f → Degree v d g → Degree v d fun x => f x + g x
  | times {d : Int} {f : α → Int} (i : ι) : Degree v (d - 1) f → Degree v d fun x => v i x * f x

/-- The coordinates of an integer point. -/
abbrev coordinate (i : ι) (t : ι → Int) : Int := t i

/-- The one variable of a function of one number. -/
abbrev line (_ : Unit) (t : Int) : Int := t

theorem neg_one_pow (n : Nat) : (-1 : Int) ^ n = if n % 2 = 0 then 1 else -1 := by
  induction n with
  | zero => rfl
  | succ n ih => rw [Int.pow_succ, ih]; omega

namespace Degree

theorem congr (h : Degree v d f) (same : ∀ x, g x = f x) : Degree v d g :=
  funext same ▸ h

theorem mono (h : Degree v d f) (le : d ≤ e) : Degree v e f := by
  induction h generalizing e with
  | zero => exact zero
  | const c _ => exact const c (by omega)
  | add _ _ hf hg => exact (hf le).add (hg le)
  | times i _ hf => exact times i (hf (by omega))

theorem vanishes (h : Degree v d f) (negative : d < 0) (x : α) : f x = 0 := by
  induction h with
  | zero => rfl
  | const c _ => omega
  | add _ _ hf hg => simp [hf negative, hg negative]
  | times i _ hf => simp [hf (by omega)]

theorem var (i : ι) : Degree v 1 (v i) :=
  (times i (const 1 (by omega))).congr (by simp)

theorem scale (c : Int) (h : Degree v d f) : Degree v d fun x => c * f x := by
  induction h with
  | zero => exact zero.congr (by simp)
  | const _ h => exact const _ h
  | add _ _ hf hg => exact (hf.add hg).congr fun _ => Int.mul_add ..
  | times i _ hf => exact (times i hf).congr fun _ => Int.mul_left_comm ..

theorem sub (hf : Degree v d f) (hg : Degree v d g) : Degree v d fun x => f x - g x :=
  (hf.add (hg.scale (-1))).congr fun _ => by omega

theorem mul (hf : Degree v d f) (hg : Degree v e g) : Degree v (d + e) fun x => f x * g x := by
  induction hf with
  | zero => exact zero.congr (by simp)
  | const c _ => exact (hg.scale c).mono (by omega)
  | add _ _ h₁ h₂ => exact (h₁.add h₂).congr fun _ => Int.add_mul ..
  | times i _ h => exact (times i (h.mono (by omega))).congr fun _ => Int.mul_assoc ..

/-- Substituting polynomials of degree `e` multiplies the degree by `e`. -/
theorem comp (h : Degree v d f) (σ : β → α) (e : Nat) (hσ : ∀ i, Degree w e fun y => v i (σ y)) :
    Degree w (e * d) fun y => f (σ y) := by
  induction h with
  | zero => exact zero
  | const c h => exact const c (Int.mul_nonneg (by omega) h)
  | add _ _ hf hg => exact hf.add hg
  | times i _ hf => exact ((hσ i).mul hf).mono (by rw [Int.mul_sub]; omega)

theorem affine (h : Degree v d f) (σ : β → α) (hσ : ∀ i, Degree w 1 fun y => v i (σ y)) :
    Degree w d fun y => f (σ y) :=
  (h.comp σ 1 hσ).mono (by omega)

/-- The difference between two affine substitutions that differ by a constant lowers the degree. -/
theorem difference (h : Degree v d f) (σ τ : α → α) (hτ : ∀ i, Degree v 1 fun x => v i (τ x))
    (gap : ∀ i, ∃ c, ∀ x, v i (σ x) = v i (τ x) + c) :
    Degree v (d - 1) fun x => f (σ x) - f (τ x) := by
  induction h with
  | zero => exact zero
  | const c _ => exact zero.congr (by simp)
  | add _ _ hf hg => exact (hf.add hg).congr fun _ => by simp only; omega
  | times i h hf =>
    obtain ⟨c, hc⟩ := gap i
    have before := h.affine τ hτ
    have after := before.add (hf.mono (by omega))
    refine ((((hτ i).mul hf).mono (by omega)).add (after.scale c)).congr fun x => ?_
    grind

theorem shift {f : (ι → Int) → Int} (h : Degree coordinate d f) (s : ι → Int) :
    Degree coordinate (d - 1) fun t : ι → Int => f (fun i => t i - s i) - f t :=
  h.difference (fun t i => t i - s i) id var fun i => ⟨-s i, fun _ => Int.sub_eq_add_neg⟩

/-- A polynomial that changes sign `n` times has degree at least `n`. -/
theorem alternation {n : Nat} {f : Int → Int} (h : Degree line d f)
    (signs : ∀ t : Nat, t ≤ n → if t % 2 = 0 then 0 < f t else f t < 0) : n ≤ d := by
  induction n generalizing d f with
  | zero =>
    have := signs 0 (by omega)
    have := fun negative => h.vanishes negative 0
    grind
  | succ n ih =>
    have lower := h.difference id (· + 1) (fun i => (var i).add (const 1 (by omega)))
      fun _ => ⟨-1, fun _ => by simp only [line, id]; omega⟩
    have := ih lower fun t _ => by
      have := signs t (by omega)
      have := signs (t + 1) (by omega)
      grind
    omega

end Degree

end Perceptrons
