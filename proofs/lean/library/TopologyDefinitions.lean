import Definitions

/-!
# Definitions: components, holes and topological predicates

A grid lies in a plane that is white outside it. Black cells join at their sides, and white cells at
their sides and corners. Nothing is proved here.
-/

namespace Perceptrons

variable {width height : Nat}

/-- A cell of the plane: a column and a row. -/
abbrev Site := Int × Int

/-- The cells of a grid. -/
def sites (width height : Nat) : List Site :=
  (List.range height).flatMap fun (y : Nat) => (List.range width).map fun (x : Nat) => (x, y)

def isBlack (X : Figure (Fin width × Fin height)) (p : Site) : Bool :=
  if inside : 0 ≤ p.1 ∧ p.1 < width ∧ 0 ≤ p.2 ∧ p.2 < height
  then X (⟨p.1.toNat, by omega⟩, ⟨p.2.toNat, by omega⟩) else false

def ShareSide (a b : Site) : Prop :=
  (a.1 = b.1 ∧ (a.2 + 1 = b.2 ∨ b.2 + 1 = a.2)) ∨ (a.2 = b.2 ∧ (a.1 + 1 = b.1 ∨ b.1 + 1 = a.1))

def ShareCorner (a b : Site) : Prop := a.1 ≤ b.1 + 1 ∧ b.1 ≤ a.1 + 1 ∧ a.2 ≤ b.2 + 1 ∧ b.2 ≤ a.2 + 1

/-- A path within `region`, each cell `next` to the one before, leads from one cell to another. -/
inductive Linked (next : Site → Site → Prop) (region : Site → Prop) : Site → Site → Prop
  | stay {a} : region a → Linked next region a a
  | step {a b c} : region a → next a b → Linked next region b c → Linked next region a c

open Classical in
/-- The number of pieces, where `same a b` says that `a` and `b` lie in one piece, and so `same a a`
that `a` lies in some piece. Each piece is counted at its last cell in the list. -/
noncomputable def pieces (same : Site → Site → Prop) : List Site → Nat
  | [] => 0
  | a :: later => pieces same later + if same a a ∧ ∀ b ∈ later, ¬same a b then 1 else 0

noncomputable def components (X : Figure (Fin width × Fin height)) : Nat :=
  pieces (Linked ShareSide (isBlack X ·)) (sites width height)

/-- A hole is a white piece from which no white path leaves the grid. -/
noncomputable def holes (X : Figure (Fin width × Fin height)) : Nat :=
  let white := Linked ShareCorner (¬isBlack X ·)
  pieces (fun a b => white a b ∧ ∀ c, white a c → c ∈ sites width height) (sites width height)

noncomputable def eulerNumber (X : Figure (Fin width × Fin height)) : Int := components X - holes X

/-- In how many places the figure contains a shape, given by its cells' offsets left and up. -/
def copies (shape : List Site) (X : Figure (Fin width × Fin height)) : Int :=
  (sites width height).countP fun p => shape.all fun d => isBlack X (p.1 - d.1, p.2 - d.2)

/-- A predicate, given on every grid, that survives two changes which keep a figure's topology. -/
structure Topological (ψ : ∀ width height, Predicate (Fin width × Fin height)) : Prop where
  /-- Moving the figure, perhaps to another grid. -/
  move : ∀ {w h w' h'} (X Y) (dx dy : Int),
    (∀ x y, isBlack X (x, y) = isBlack Y (x + dx, y + dy)) → (ψ w h X ↔ ψ w' h' Y)
  /-- Changing one cell, if the numbers of components and of holes both stay. -/
  deform : ∀ {w h} (X Y c), (∀ other ≠ c, X other = Y other) →
    components X = components Y → holes X = holes Y → (ψ w h X ↔ ψ w h Y)

end Perceptrons
