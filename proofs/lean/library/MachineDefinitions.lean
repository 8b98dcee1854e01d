import Definitions

/-!
# Definitions: machines of arbitrary units, and symmetry

Nothing is proved here.
-/

namespace Perceptrons

variable {Cell : Type}

/-- A unit is any true/false function of the cells that it sees. -/
structure LocalUnit (Cell : Type) where
  cells : List Cell
  fires : Figure Cell → Bool
  sees_only : ∀ X Y, (∀ c ∈ cells, X c = Y c) → fires X = fires Y

/-- A machine is a list of weighted units. -/
abbrev Machine (Cell : Type) := List (Int × LocalUnit Cell)

/-- The total weight of the units that fire. -/
def response (M : Machine Cell) (X : Figure Cell) : Int :=
  (M.map fun (w, unit) => if unit.fires X then w else 0).sum

/-- Some machine, all of whose units see an allowed list of cells, decides `ψ` by a threshold. -/
def DecidedByUnits (allowed : List Cell → Prop) (ψ : Predicate Cell) : Prop :=
  ∃ (M : Machine Cell) (threshold : Int),
    (∀ term ∈ M, allowed term.2.cells) ∧ ∀ X, threshold ≤ response M X ↔ ψ X

/-- `G` lists the members of a finite group of permutations of the cells, each once. -/
structure PermutationGroup (G : List (Cell → Cell)) : Prop where
  distinct : G.Nodup
  identity : id ∈ G
  product : ∀ g ∈ G, ∀ h ∈ G, g ∘ h ∈ G
  inverse : ∀ g ∈ G, ∃ h ∈ G, g ∘ h = id ∧ h ∘ g = id

end Perceptrons
