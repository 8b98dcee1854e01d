import Definitions

/-!
# Formulas

What a formula means, as a predicate of figures. Nothing is proved here.
-/

namespace Perceptrons

/-! ## Pictures

The cells of a grid are numbered row by row, and a picture lists whether each is black. -/

def gap (a b : Nat) : Nat := (a - b) + (b - a)

def shareSide (width a b : Nat) : Bool := gap (a % width) (b % width) + gap (a / width) (b / width) == 1

def touch (width a b : Nat) : Bool := max (gap (a % width) (b % width)) (gap (a / width) (b / width)) == 1

def onEdge (width cells a : Nat) : Bool :=
  a % width == 0 || a % width + 1 == width || a < width || cells ≤ a + width

/-- Steps between adjacent cells of the region lead from `a` to another cell. -/
inductive Joined (adjacent : Nat → Nat → Bool) (region : List Bool) (a : Nat) : Nat → Prop
  | stay : Joined adjacent region a a
  | step {b c} : Joined adjacent region a b →
      region.getD b false → adjacent b c → region.getD c false → Joined adjacent region a c

open Classical in
/-- The components of a region that lie within the first `cells` cells. Each is counted at its last cell. -/
noncomputable def pieces (adjacent : Nat → Nat → Bool) (region : List Bool) (cells : Nat) : Nat :=
  (List.range cells).countP fun a => region.getD a false ∧ ∀ b, Joined adjacent region a b → b ≤ a

/-- White cells join at sides and corners. One more white cell, the outside, is next to the whole edge. -/
def whiteAdjacent (width cells a b : Nat) : Bool := if b == cells then onEdge width cells a else touch width a b

/-! ## Integer expressions

Zero is false, and all else is true. -/

def bit (b : Bool) : Int := if b then 1 else 0

/-- The number with these binary digits, the highest first. -/
def binary : List Bool → Nat
  | [] => 0
  | digit :: rest => (if digit then 2 ^ rest.length else 0) + binary rest

/-- An operation on bits, in two's complement of a width that holds both operands. -/
def bitwise (operation : {n : Nat} → BitVec n → BitVec n → BitVec n) (a b : Int) : Int :=
  let width := (a.natAbs + b.natAbs).log2 + 2
  (operation (.ofInt width a) (.ofInt width b)).toInt

inductive Operator
  | add | mul | pow | div | mod | min | max | bitand | bitor | xor | and | or | eq | ne | lt | le | gt | ge

def Operator.value : Operator → Int → Int → Int
  | .add, a, b => a + b
  | .mul, a, b => a * b
  | .pow, a, b => a ^ b.toNat
  | .div, a, b => a.fdiv b
  | .mod, a, b => a.fmod b
  | .min, a, b => Min.min a b
  | .max, a, b => Max.max a b
  | .bitand, a, b => bitwise BitVec.and a b
  | .bitor, a, b => bitwise BitVec.or a b
  | .xor, a, b => bitwise BitVec.xor a b
  | .and, a, b => bit (a != 0 && b != 0)
  | .or, a, b => bit (a != 0 || b != 0)
  | .eq, a, b => bit (a == b)
  | .ne, a, b => bit (a != b)
  | .lt, a, b => bit (a < b)
  | .le, a, b => bit (a ≤ b)
  | .gt, a, b => bit (a > b)
  | .ge, a, b => bit (a ≥ b)

inductive Formula
  | number (n : Int)
  | block (i : Nat)
  | apply (operator : Operator) (a b : Formula)
  | table (bits : Nat) (digits : List Formula)
  | components (width : Nat) (picture : List Formula)
  | holes (width : Nat) (picture : List Formula)

namespace Formula

mutual

/-- The value where block `i` has `t i` black cells. -/
noncomputable def value (t : Nat → Nat) : Formula → Int
  | number n => n
  | block i => t i
  | apply operator a b => operator.value (a.value t) (b.value t)
  | table bits digits => bit (bits.testBit (binary (truths t digits)))
  | components width picture => pieces (shareSide width) (truths t picture) picture.length
  | holes width picture =>
    pieces (whiteAdjacent width picture.length) ((truths t picture).map not ++ [true]) picture.length

noncomputable def truths (t : Nat → Nat) : List Formula → List Bool
  | [] => []
  | a :: rest => (a.value t != 0) :: truths t rest

end

/-- At most one component. -/
def isConnected (width : Nat) (picture : List Formula) := apply .le (components width picture) (number 1)

def euler (width : Nat) (picture : List Formula) :=
  apply .add (components width picture) (apply .mul (number (-1)) (holes width picture))

def absolute (a : Formula) := apply .max a (apply .mul (number (-1)) a)

def ifThenElse (test a b : Formula) :=
  apply .add (apply .mul (apply .ne test (number 0)) a) (apply .mul (apply .eq test (number 0)) b)

end Formula

/-! ## The order of a formula -/

/-- A cell of a retina of blocks with these sizes: its block, and its place there. A lone cell is a block of 1. -/
abbrev Retina (sizes : List Nat) := (i : Nat) × Fin (sizes.getD i 0)

def counts {sizes : List Nat} (X : Figure (Retina sizes)) (i : Nat) : Nat := size fun j => X ⟨i, j⟩

def Formula.holds (formula : Formula) (sizes : List Nat) : Predicate (Retina sizes) :=
  fun X => formula.value (counts X) ≠ 0

/-- Masks of at most `k` cells suffice on the figures that keep the promise. -/
def OrderAtMostGiven {Cell : Type} (promise ψ : Predicate Cell) (k : Nat) : Prop :=
  ∃ P : Perceptron Cell, (∀ term ∈ P, term.2.length ≤ k) ∧ ∀ X, promise X → (0 ≤ value P X ↔ ψ X)

def OrderAtLeastGiven {Cell : Type} (promise ψ : Predicate Cell) (k : Nat) : Prop :=
  ∀ j, OrderAtMostGiven promise ψ j → k ≤ j

end Perceptrons
