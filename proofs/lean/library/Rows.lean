import Pieces

/-!
# Deforming a figure row by row

A figure is a list of rows, from the top down. Two stacks of rows are alike if no topological predicate
of bounded order tells them apart, whatever lies above and below them.
-/

namespace Perceptrons.Rows

abbrev Row := Int → Prop

def blank : Row := fun _ => False

def point (c : Int) : Row := fun z => z = c

def span (low high : Int) : Row := fun z => low ≤ z ∧ z ≤ high

def cut (r : Row) (c : Int) : Row := fun z => r z ∧ z ≠ c

def union (r r' : Row) : Row := fun z => r z ∨ r' z

def Finite (r : Row) : Prop := ∃ N : Nat, ∀ z, r z → z.natAbs < N

/-- A row that depends on some bits, each of its cells on one bit only. -/
structure Local {n : Nat} (r : Figure (Fin n) → Row) : Prop where
  bounded : ∃ N : Nat, ∀ X z, r X z → z.natAbs < N
  single : ∀ z, ∃ v, ∀ X Y, X v = Y v → (r X z ↔ r Y z)

/-- A topological predicate of bounded order, on lists of rows. It rejects infinite figures. -/
structure Invariant (Ψ : List Row → Prop) : Prop where
  finite : ∀ L, Ψ L → ∀ r ∈ L, Finite r
  above : ∀ L, Ψ (blank :: L) ↔ Ψ L
  below : ∀ L, Ψ (L ++ [blank]) ↔ Ψ L
  flip : ∀ top bottom (a b b' c : Row) x, (∀ z ≠ x, b z ↔ b' z) →
    Simple (a (x - 1)) (a x) (a (x + 1)) (b (x - 1)) (b (x + 1)) (c (x - 1)) (c x) (c (x + 1)) →
    (Ψ (top ++ a :: b :: c :: bottom) ↔ Ψ (top ++ a :: b' :: c :: bottom))
  order : ∃ k, ∀ n (rows : List (Figure (Fin (n + 1)) → Row)), (∀ r ∈ rows, Local r) →
    OrderAtMost (fun X => Ψ (rows.map (· X))) k

structure Alike (A B : List Row) : Prop where
  agree : ∀ Ψ, Invariant Ψ → ∀ top bottom, Ψ (top ++ (A ++ bottom)) ↔ Ψ (top ++ (B ++ bottom))

scoped infix:50 " ≃ " => Alike

variable {A B C rest : List Row} {a b b' c : Row} {Ψ : List Row → Prop}

theorem Row.ext (same : ∀ z, a z ↔ b z) : a = b := funext fun z => propext (same z)

theorem Invariant.upside_down (invariant : Invariant Ψ) : Invariant fun L => Ψ L.reverse where
  finite L h r mem := invariant.finite _ h r (List.mem_reverse.2 mem)
  above L := by simpa using invariant.below L.reverse
  below L := by simpa using invariant.above L.reverse
  flip top bottom a b b' c x same simple := by
    simpa using invariant.flip bottom.reverse top.reverse c b b' a x same (by
      rcases simple with h | h | h | h
      · exact .inr (.inl h)
      · exact .inl h
      · exact .inr (.inr (.inl ⟨h.1, h.2.1, h.2.2.symm⟩))
      · exact .inr (.inr (.inr ⟨h.1, h.2.1, h.2.2.symm⟩)))
  order := invariant.order.imp fun k order n rows each => by
    simpa using order n rows.reverse fun r mem => each r (List.mem_reverse.1 mem)

namespace Alike

theorem refl : A ≃ A := ⟨fun _ _ _ _ => .rfl⟩

theorem symm (h : A ≃ B) : B ≃ A :=
  ⟨fun Ψ invariant top bottom => (h.agree Ψ invariant top bottom).symm⟩

theorem trans (first : A ≃ B) (second : B ≃ C) : A ≃ C :=
  ⟨fun Ψ invariant top bottom =>
    (first.agree Ψ invariant top bottom).trans (second.agree Ψ invariant top bottom)⟩

instance : Trans Alike Alike Alike := ⟨trans⟩

theorem under (h : A ≃ B) (C : List Row) : C ++ A ≃ C ++ B :=
  ⟨fun Ψ invariant top bottom => by simpa using h.agree Ψ invariant (top ++ C) bottom⟩

theorem over (h : A ≃ B) (C : List Row) : A ++ C ≃ B ++ C :=
  ⟨fun Ψ invariant top bottom => by simpa using h.agree Ψ invariant top (C ++ bottom)⟩

theorem skip (h : b :: A ≃ b :: B) : a :: b :: A ≃ a :: b :: B := h.under [a]

theorem upside_down (h : A ≃ B) : A.reverse ≃ B.reverse :=
  ⟨fun _ invariant top bottom => by
    simpa using h.agree _ invariant.upside_down bottom.reverse top.reverse⟩

theorem of_finite (inA : a ∈ A) (inB : a ∈ B) (h : Finite a → A ≃ B) : A ≃ B :=
  ⟨fun Ψ invariant top bottom =>
    ⟨fun holds =>
      ((h (invariant.finite _ holds a (by simp [inA]))).agree Ψ invariant top bottom).1 holds,
     fun holds =>
       ((h (invariant.finite _ holds a (by simp [inB]))).agree Ψ invariant top bottom).2 holds⟩⟩

end Alike

/-- Change a row from left to right, if each cell is simple when its turn comes. -/
theorem sweep (low high : Int) (h : ∀ z, (b z ↔ b' z) ∨ (low ≤ z ∧ z ≤ high) ∧
      Simple (a (z - 1)) (a z) (a (z + 1)) (b' (z - 1)) (b (z + 1)) (c (z - 1)) (c z) (c (z + 1))) :
    a :: b :: c :: rest ≃ a :: b' :: c :: rest := by
  let mix (m : Int) : Row := fun z => if z < m then b' z else b z
  have same (z) (out : z < low ∨ high < z) : b z ↔ b' z := (h z).resolve_right fun h => by omega
  have step (m : Int) : a :: mix m :: c :: rest ≃ a :: mix (m + 1) :: c :: rest := by
    rcases h m with stays | ⟨_, simple⟩
    · rw [show mix m = mix (m + 1) from Row.ext fun z => by clear h same; grind]
      exact .refl
    · refine ⟨fun Ψ invariant top bottom => invariant.flip _ _ _ _ _ _ m (by clear h same; grind) ?_⟩
      simpa only [mix, if_pos (show m - 1 < m by omega), if_neg (show ¬m + 1 < m by omega)] using simple
  have steps (n : Nat) : a :: mix low :: c :: rest ≃ a :: mix (low + n) :: c :: rest := by
    induction n with
    | zero => simpa using Alike.refl
    | succ n ih => simpa [Int.add_assoc] using ih.trans (step _)
  have all := steps (high + 1 - low).toNat
  clear h step steps
  rwa [show mix low = b from Row.ext (by clear all; grind),
    show mix _ = b' from Row.ext (by clear all; grind)] at all

/-- Add cells that hang from the row above. -/
theorem downward (h :
    ∀ z, (b z ↔ b' z) ∨ a z ∧ ¬c z ∧ (b' (z - 1) → a (z - 1)) ∧ (b (z + 1) → a (z + 1))) :
    a :: b :: c :: rest ≃ a :: b' :: c :: rest :=
  .of_finite (a := a) (by simp) (by simp) fun ⟨N, bound⟩ =>
    sweep (-N) N fun z => (h z).imp_right fun h => ⟨by have := bound z h.1; omega, .inl h⟩

/-- Add cells that stand on the row below. -/
theorem upward (h :
    ∀ z, (b z ↔ b' z) ∨ c z ∧ ¬a z ∧ (b' (z - 1) → c (z - 1)) ∧ (b (z + 1) → c (z + 1))) :
    a :: b :: c :: rest ≃ a :: b' :: c :: rest :=
  (downward (rest := []) h).upside_down.over rest

/-- Extend a run of cells to the right. -/
theorem rightward (low high : Int) (h : ∀ z, (b z ↔ b' z) ∨ (low ≤ z ∧ z ≤ high) ∧
      b' (z - 1) ∧ ¬b (z + 1) ∧ (a z → a (z - 1)) ∧ (c z → c (z - 1))) :
    a :: b :: c :: rest ≃ a :: b' :: c :: rest :=
  sweep low high fun z => (h z).imp_right (.imp_right fun h => .inr (.inr (.inl h)))

/-- Extend a run of cells to the left. -/
theorem leftward (low high : Int) (h : ∀ z, (b' z ↔ b z) ∨ (low ≤ z ∧ z ≤ high) ∧
      b' (z + 1) ∧ ¬b (z - 1) ∧ (a z → a (z + 1)) ∧ (c z → c (z + 1))) :
    a :: b :: c :: rest ≃ a :: b' :: c :: rest :=
  .symm (sweep low high fun z => (h z).imp_right (.imp_right fun h => .inr (.inr (.inr h))))

/-- A row between two others may be any that covers their overlap and lies within one of them. -/
theorem to_overlap (overlap : ∀ z, a z → c z → b z) (part : (∀ z, b z → a z) ∨ ∀ z, b z → c z) :
    a :: b :: c :: rest ≃ a :: (fun z => a z ∧ c z) :: c :: rest := by
  rcases part with part | part
  · exact .symm (downward (by grind))
  · exact .symm (upward (by grind))

/-- A second copy of a row is handed down to the bottom of the figure, where it is blank. -/
theorem repeated : a :: a :: rest ≃ a :: rest := by
  have pass {a c : Row} {rest} : a :: a :: c :: rest ≃ a :: c :: c :: rest :=
    (to_overlap (fun _ h _ => h) (.inl fun _ h => h)).trans
      (to_overlap (fun _ _ h => h) (.inr fun _ h => h)).symm
  refine ⟨fun Ψ invariant top bottom => ?_⟩
  simp only [List.cons_append]
  induction rest ++ bottom generalizing top a with
  | nil =>
    have passed := (pass (a := a) (c := blank) (rest := [])).agree Ψ invariant top []
    have one := invariant.below (top ++ [a, a])
    have two := invariant.below (top ++ [a, blank])
    have three := invariant.below (top ++ [a])
    simp only [List.append_assoc, List.cons_append, List.nil_append] at passed one two three
    rw [← one, passed, two, three]
  | cons c rest ih =>
    have passed := (pass (a := a) (c := c) (rest := [])).agree Ψ invariant top rest
    exact passed.trans (by simpa using ih (top := top ++ [a]) (a := c))

theorem inserted (h : (∀ z, a z → c z → b z) ∧ ((∀ z, b z → a z) ∨ ∀ z, b z → c z)) :
    a :: c :: rest ≃ a :: b :: c :: rest :=
  repeated.symm.trans
    ((to_overlap (fun _ h _ => h) (.inl fun _ h => h)).trans (to_overlap h.1 h.2).symm)

/-- Decide a statement about the cells of rows. -/
scoped macro "cells" : tactic =>
  `(tactic| ((try simp only [blank, point, span, cut, union]) <;> grind (splits := 40)))

/-- Apply a rule at the first row where two stacks differ. The second stack has more black cells. -/
scoped macro "grow " rule:term : tactic =>
  `(tactic| ((repeat with_reducible apply Alike.skip); apply $rule; cells))

/-- The same, where the second stack has fewer. -/
scoped macro "shrink " rule:term : tactic => `(tactic| (apply Alike.symm; grow $rule))

/-- The tip of a stalk, or a dot, spreads into a bar. -/
theorem widen {x low high : Int} (stalk : ∀ z, a z → z = x) (within : low ≤ x ∧ x ≤ high) :
    a :: point x :: blank :: rest ≃ a :: span low high :: blank :: rest :=
  calc _ ≃ a :: span x high :: blank :: rest := by grow rightward x high
    _ ≃ _ := by grow leftward low x

theorem slide (x y : Int) : [blank, point x, blank] ≃ [blank, point y, blank] :=
  (widen (low := min x y) (high := max x y) nofun (by omega)).trans (widen nofun (by omega)).symm

end Perceptrons.Rows
