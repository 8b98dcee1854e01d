/-!
# Definitions

Every word that the theorems' statements use beyond Lean's own. Nothing is proved here.
`Fin n` is the numbers `0, ..., n - 1`, and `List.finRange n` lists them.
-/

namespace Perceptrons

variable {Cell Cell' : Type} {m n width height : Nat}

/-! ## Perceptrons and order -/

/-- A figure on the retina `Cell` says which cells are black. -/
abbrev Figure (Cell : Type) := Cell → Bool

abbrev Predicate (Cell : Type) := Figure Cell → Prop

/-- The mask of the cells `A` is 1 if all of them are black, and otherwise 0. -/
def mask (A : List Cell) (X : Figure Cell) : Int := if A.all X then 1 else 0

/-- A perceptron is a list of weighted masks. The empty mask carries the threshold. -/
abbrev Perceptron (Cell : Type) := List (Int × List Cell)

def value (P : Perceptron Cell) (X : Figure Cell) : Int :=
  (P.map fun (w, A) => w * mask A X).sum

/-- The weight of the mask `A`: the sum over the terms that have exactly its cells. -/
def weight [DecidableEq Cell] (P : Perceptron Cell) (A : List Cell) : Int :=
  (P.map fun (w, B) => if (∀ c ∈ A, c ∈ B) ∧ (∀ c ∈ B, c ∈ A) then w else 0).sum

/-- A perceptron accepts where its value is at least 0. -/
def Computes (P : Perceptron Cell) (ψ : Predicate Cell) : Prop := ∀ X, 0 ≤ value P X ↔ ψ X

/-- Masks of at most `k` cells suffice. -/
def OrderAtMost (ψ : Predicate Cell) (k : Nat) : Prop :=
  ∃ P : Perceptron Cell, (∀ term ∈ P, term.2.length ≤ k) ∧ Computes P ψ

def OrderAtLeast (ψ : Predicate Cell) (k : Nat) : Prop := ∀ j, OrderAtMost ψ j → k ≤ j

def HasOrder (ψ : Predicate Cell) (k : Nat) : Prop := OrderAtLeast ψ k ∧ OrderAtMost ψ k

/-- Weights on figures, not all zero, with the signs of `ψ`, that cancel on masks of under `k` cells. -/
structure DualWitness (W : List (Int × Figure Cell)) (ψ : Predicate Cell) (k : Nat) : Prop where
  nonzero : ∃ point ∈ W, point.1 ≠ 0
  signs : ∀ point ∈ W, (0 < point.1 → ψ point.2) ∧ (point.1 < 0 → ¬ψ point.2)
  cancels : ∀ A : List Cell, A.length < k → (W.map fun (w, X) => w * mask A X).sum = 0

/-- Each cell of `F X` is fixed, copies one cell of `X`, or negates one cell of `X`. -/
def Substitution (F : Figure Cell → Figure Cell') : Prop :=
  ∀ y, (∃ b, ∀ X, F X y = b) ∨ (∃ x, ∀ X, F X y = X x) ∨ (∃ x, ∀ X, F X y = !X x)

/-! ## Predicates -/

/-- The number of black cells. -/
def size (X : Figure (Fin n)) : Nat := (List.finRange n).countP X

def parity (n : Nat) : Predicate (Fin n) := fun X => size X % 2 = 1

/-- On a retina of `m` boxes of `n` cells each, the number of black cells in box `i`. -/
def count (X : Figure (Fin m × Fin n)) (i : Fin m) : Nat := size fun j => X (i, j)

def oneInABox (m n : Nat) : Predicate (Fin m × Fin n) := fun X => ∀ i, ∃ j, X (i, j) = true

/-- Of three boxes of `n` cells, box `i` has more black cells than the last. -/
def majority (n : Nat) (i : Fin 3) : Predicate (Fin 3 × Fin n) := fun X => count X i > count X 2

/-- Two cells, each a column and a row, share an edge. -/
def Adjacent (a b : Fin width × Fin height) : Prop :=
  (a.1.val = b.1.val ∧ (a.2.val + 1 = b.2.val ∨ b.2.val + 1 = a.2.val)) ∨
  (a.2.val = b.2.val ∧ (a.1.val + 1 = b.1.val ∨ b.1.val + 1 = a.1.val))

/-- A path of black cells, each adjacent to the next, leads from one cell to another. -/
inductive Path (X : Figure (Fin width × Fin height)) :
    Fin width × Fin height → Fin width × Fin height → Prop
  | stay {a} : X a = true → Path X a a
  | step {a b c} : X a = true → Adjacent a b → Path X b c → Path X a c

/-- Paths join all black cells. The empty figure is connected. -/
def connected (width height : Nat) : Predicate (Fin width × Fin height) :=
  fun X => ∀ a b, X a = true → X b = true → Path X a b

/-! ## The learning rule

At time `t` it is shown the vector `x t`, which it should accept if `label t` is true. -/

def dot (u v : Fin n → Rat) : Rat := ((List.finRange n).map fun i => u i * v i).sum

def sign (label : Bool) : Rat := if label then 1 else -1

def accepts (w x : Fin n → Rat) : Bool := 0 ≤ dot w x

/-- The weights before time `t`: zero at first, and each mistake adds or subtracts its vector. -/
def learned (x : Nat → Fin n → Rat) (label : Nat → Bool) : Nat → Fin n → Rat
  | 0 => fun _ => 0
  | t + 1 =>
    if accepts (learned x label t) (x t) = label t then learned x label t
    else fun i => learned x label t i + sign (label t) * x t i

/-- The number of mistakes before time `T`. -/
def updates (x : Nat → Fin n → Rat) (label : Nat → Bool) (T : Nat) : Nat :=
  (List.range T).countP fun t => accepts (learned x label t) (x t) ≠ label t

end Perceptrons
