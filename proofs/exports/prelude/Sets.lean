import Formulas

/-!
# A formula at many points at once

A set of points is one number, with a bit for each point, so the kernel's arithmetic treats them all in one step.
A function is the list of its values, each with the set where it is taken. Every lemma is about one bit, `j`.
-/

namespace Perceptrons

noncomputable section

abbrev Levels := List (Int × Nat)

def Among (A : Levels) (j : Nat) (u : Int) : Prop := ∃ level ∈ A, level.1 = u ∧ level.2.testBit j

/-- At point `j` the function has the value `v`. -/
def Takes (A : Levels) (j : Nat) (v : Int) : Prop := ∀ u, Among A j u ↔ u = v

variable {j full : Nat} {A B : Levels} {u v : Int}

@[simp] theorem among_nil : ¬Among [] j u := by simp [Among]

@[simp] theorem among_cons {level} :
    Among (level :: A) j u ↔ (level.1 = u ∧ level.2.testBit j) ∨ Among A j u := by simp [Among]

def merged (v : Int) (S : Nat) (A : Levels) : Levels :=
  A.rec [(v, S)] fun level rest later => cond (level.1.beq' v) ((v, S.lor level.2) :: rest) (level :: later)

def put (v : Int) (S : Nat) (A : Levels) : Levels := cond (S.beq 0) A (merged v S A)

theorem among_merged {S : Nat} : Among (merged v S A) j u ↔ (v = u ∧ S.testBit j) ∨ Among A j u := by
  induction A with
  | nil => simp [merged]
  | cons level rest ih =>
    show Among (cond (level.1.beq' v) ((v, S ||| level.2) :: rest) (level :: merged v S rest)) j u ↔ _
    cases h : level.1.beq' v
    · simp only [cond, among_cons, ih]; grind
    · simp only [Int.beq'_eq] at h; simp only [cond, among_cons, Nat.testBit_or]; grind

theorem among_put {S : Nat} : Among (put v S A) j u ↔ (v = u ∧ S.testBit j) ∨ Among A j u := by
  cases h : S.beq 0
  · simp [put, h, among_merged]
  · simp [put, Nat.eq_of_beq_eq_true h]

def combine (f : Int → Int → Int) (A B : Levels) : Levels :=
  A.rec [] fun a _ rest => B.rec rest fun b _ rest => put (f a.1 b.1) (a.2.land b.2) rest

theorem Takes.combine (f : Int → Int → Int) (hA : Takes A j u) (hB : Takes B j v) :
    Takes (combine f A B) j (f u v) := fun w => by
  have inner (a : Int × Nat) (rest : Levels) (B : Levels) :
      Among (B.rec rest fun b _ rest => put (f a.1 b.1) (a.2.land b.2) rest) j w ↔
        (a.2.testBit j ∧ ∃ y, Among B j y ∧ f a.1 y = w) ∨ Among rest j w := by
    induction B with
    | nil => simp
    | cons b B ih =>
      refine among_put.trans ?_
      rw [ih]
      simp only [show a.2.land b.2 = a.2 &&& b.2 from rfl, Nat.testBit_and, among_cons]; grind
  have outer (A : Levels) : Among (Perceptrons.combine f A B) j w ↔ ∃ x, Among A j x ∧ f x v = w := by
    induction A with
    | nil => simp [Perceptrons.combine]
    | cons a A ih =>
      refine (inner a (Perceptrons.combine f A B) B).trans ?_
      simp only [ih, among_cons, hB _]; grind
  simp only [outer, hA _]; grind

/-- Where the function is not zero. -/
def support : Levels → Nat
  | [] => 0
  | level :: rest => cond (level.1.beq' 0) (support rest) (level.2 ||| support rest)

theorem Takes.support (h : Takes A j v) : (support A).testBit j = (v != 0) := by
  have (A : Levels) : (Perceptrons.support A).testBit j ↔ ∃ u, Among A j u ∧ u ≠ 0 := by
    induction A with
    | nil => simp [Perceptrons.support]
    | cons level rest ih =>
      by_cases h : level.1 = 0
      · simp only [Perceptrons.support, among_cons, (Int.beq'_eq ..).mpr h, cond, ih]; grind
      · simp only [Perceptrons.support, among_cons, (Int.beq'_ne ..).mpr h, cond, Nat.testBit_or, Bool.or_eq_true, ih]
        exact ⟨fun h => h.elim (fun _ => ⟨level.1, by grind⟩) (by grind), by grind⟩
  have := this A
  simp only [h _] at this; grind

def indicator (full S : Nat) : Levels := [(0, full ^^^ S), (1, S)]

theorem takes_indicator (inside : full.testBit j) (S : Nat) : Takes (indicator full S) j (bit (S.testBit j)) := by
  intro u; simp only [indicator, among_cons, among_nil, bit, Nat.testBit_xor]; grind

/-- The bits of point `j` in several sets. -/
abbrev bitsAt (j : Nat) (sets : List Nat) : List Bool := sets.map (·.testBit j)

/-! ## Tables -/

/-- Evaluate a number first, so that the kernel recognises equal calls and makes them once. -/
def strict (n : Nat) (f : Nat → Nat) : Nat := n.rec (f 0) fun m _ => f m.succ

@[simp] theorem strict_eq (n : Nat) (f : Nat → Nat) : strict n f = f n := by cases n <;> rfl

def lookup (full : Nat) : List Nat → Nat → Nat
  | [], bits => cond (bits.testBit 0) full 0
  | S :: rest, bits =>
    (S.land (strict (bits.shiftRight (2 ^ rest.length)) (lookup full rest))).lor
      ((full.xor S).land (strict (bits.mod (2 ^ 2 ^ rest.length)) (lookup full rest)))

theorem binary_lt (digits : List Bool) : binary digits < 2 ^ digits.length := by
  induction digits <;> grind [binary]

theorem testBit_lookup (inside : full.testBit j) (sets : List Nat) (bits : Nat) :
    (lookup full sets bits).testBit j = bits.testBit (binary (bitsAt j sets)) := by
  induction sets generalizing bits with
  | nil => cases h : bits.testBit 0 <;> simp only [lookup, bitsAt, List.map, binary, h] <;> simp [inside]
  | cons S rest ih =>
    have := binary_lt (bitsAt j rest)
    have modulo (a b : Nat) : a.mod b = a % b := rfl
    cases h : S.testBit j <;> simp_all [lookup, binary]

/-! ## Components -/

def either (S T : Nat) : Nat := cond (T.beq 0) S (S.lor T)

def both (S T : Nat) : Nat := cond (S.beq 0) 0 (S.land T)

@[simp] theorem either_eq (S T : Nat) : either S T = S ||| T := by
  cases T <;> simp [either, Nat.beq]

@[simp] theorem both_eq (S T : Nat) : both S T = S &&& T := by
  cases S <;> simp [both, Nat.beq]

variable (adjacent : Nat → Nat → Bool) (sets : List Nat)

/-- Where a path from `a` to `b` passes only cells before `v` (Floyd and Warshall). -/
def reach (v : Nat) : Nat → Nat → Nat :=
  v.rec (fun a b => cond (adjacent a b) (sets.getD a 0 &&& sets.getD b 0) 0)
    fun v before a b => either (before a b) (both (before a v) (before v b))

theorem getD_bitsAt (a : Nat) : (bitsAt j sets).getD a false = (sets.getD a 0).testBit j := by
  cases h : sets[a]? <;> simp [h]

theorem reach_zero (a b : Nat) : (reach adjacent sets 0 a b).testBit j ↔
    (bitsAt j sets).getD a false ∧ adjacent a b ∧ (bitsAt j sets).getD b false := by
  rw [getD_bitsAt, getD_bitsAt]
  show (cond (adjacent a b) (sets.getD a 0 &&& sets.getD b 0) 0).testBit j ↔ _
  cases adjacent a b <;> simp

theorem reach_succ (v a b : Nat) : (reach adjacent sets (v + 1) a b).testBit j ↔
    (reach adjacent sets v a b).testBit j ∨
      (reach adjacent sets v a v).testBit j ∧ (reach adjacent sets v v b).testBit j := by
  show (either (reach _ _ v a b) (both (reach _ _ v a v) (reach _ _ v v b))).testBit j ↔ _
  simp

/-- A cell is joined to a later one exactly if some path reaches one through earlier cells alone. -/
theorem last_iff (a : Nat) : (∀ b, Joined adjacent (bitsAt j sets) a b → b ≤ a) ↔
    ∀ b < sets.length, a < b → ¬(reach adjacent sets a a b).testBit j := by
  have sound (v) : ∀ b c, Joined adjacent (bitsAt j sets) a b → (reach adjacent sets v b c).testBit j →
      Joined adjacent (bitsAt j sets) a c := by
    induction v with
    | zero => exact fun b c path h => have ⟨x, y, z⟩ := (reach_zero ..).1 h; path.step x y z
    | succ v ih => simp only [reach_succ]; grind
  have edge (v b c) (h : (reach adjacent sets 0 b c).testBit j) : (reach adjacent sets v b c).testBit j := by
    induction v <;> simp_all [reach_succ]
  have through (v) : ∀ a b c, b < v → (reach adjacent sets v a b).testBit j →
      (reach adjacent sets v b c).testBit j → (reach adjacent sets v a c).testBit j := by
    induction v with
    | zero => omega
    | succ v ih =>
      intro a b c less
      have := ih a b c; have := ih v b c; have := ih a b v
      simp only [reach_succ]; grind
  refine ⟨fun last b _ later h => by have := last b (sound a a b .stay h); omega, fun closed b path => ?_⟩
  suffices b = a ∨ b < a ∧ (reach adjacent sets a a b).testBit j by omega
  induction path with
  | stay => simp
  | @step b c _ x y z ih =>
    have := edge a b c ((reach_zero ..).2 ⟨x, y, z⟩)
    have := through a a b c
    have := closed c (Nat.lt_of_not_le fun h => by simp [h] at z)
    grind

/-- Where `a` is joined to one of the cells after it and before `n`. -/
def leaves (a n : Nat) : Nat :=
  n.rec 0 fun b rest => cond (a.blt b) (either rest (reach adjacent sets a a b)) 0

theorem testBit_leaves (a n : Nat) :
    (leaves adjacent sets a n).testBit j ↔ ∃ b < n, a < b ∧ (reach adjacent sets a a b).testBit j := by
  induction n with
  | zero => simp [show leaves adjacent sets a 0 = 0 from rfl]
  | succ n ih =>
    show (cond (a.blt n) (either (leaves _ _ a n) (reach _ _ a a n)) 0).testBit j ↔ _
    have := @Nat.blt_eq a n
    simp only [either_eq]; grind

def countPieces (full n : Nat) : Levels :=
  n.rec [(0, full)] fun a rest =>
    combine Int.add (indicator full (sets.getD a 0 &&& (full ^^^ leaves adjacent sets a sets.length))) rest

theorem takes_number (inside : full.testBit j) (n : Int) : Takes [(n, full)] j n := fun u => by
  simp [inside, eq_comm]

theorem takes_countPieces (inside : full.testBit j) (n : Nat) :
    Takes (countPieces adjacent sets full n) j (pieces adjacent (bitsAt j sets) n) := by
  induction n with
  | zero => exact takes_number inside 0
  | succ a ih =>
    intro u
    refine ((takes_indicator inside _).combine Int.add ih u).trans ?_
    have := last_iff (j := j) adjacent sets a
    have := testBit_leaves (j := j) adjacent sets a sets.length
    simp only [pieces, List.range_succ, List.countP_append, List.countP_singleton, getD_bitsAt, Int.add_def, bit,
      Nat.testBit_and, Nat.testBit_xor, inside, decide_eq_true_eq]
    grind

/-! ## Formulas -/

mutual

/-- The formula on the set `full`, given each block's count there. -/
def Formula.levels (full : Nat) (count : Nat → Levels) : Formula → Levels
  | .number n => [(n, full)]
  | .block i => count i
  | .apply operator a b => combine operator.value (a.levels full count) (b.levels full count)
  | .table bits digits => indicator full (lookup full (supports full count digits) bits)
  | .components width picture => countPieces (shareSide width) (supports full count picture) full picture.length
  | .holes width picture =>
    countPieces (whiteAdjacent width picture.length) ((supports full count picture).map (full ^^^ ·) ++ [full])
      full picture.length

def supports (full : Nat) (count : Nat → Levels) : List Formula → List Nat
  | [] => []
  | a :: rest => support (a.levels full count) :: supports full count rest

end

variable {count : Nat → Levels} {t : Nat → Nat}

mutual

theorem takes_levels (inside : full.testBit j) (known : ∀ i, Takes (count i) j (t i)) :
    ∀ formula : Formula, Takes (formula.levels full count) j (formula.value t)
  | .number n => takes_number inside n
  | .block i => known i
  | .apply _ a b => (takes_levels inside known a).combine _ (takes_levels inside known b)
  | .table bits digits => by
    rw [Formula.value, ← bitsAt_supports inside known digits, ← testBit_lookup inside]
    exact takes_indicator inside _
  | .components width picture => by
    rw [Formula.value, ← bitsAt_supports inside known picture]
    exact takes_countPieces _ _ inside _
  | .holes width picture => by
    rw [Formula.value, ← bitsAt_supports inside known picture]
    simpa [bitsAt, inside, Function.comp_def, Formula.levels] using takes_countPieces
      (whiteAdjacent width picture.length) ((supports full count picture).map (full ^^^ ·) ++ [full]) inside _

theorem bitsAt_supports (inside : full.testBit j) (known : ∀ i, Takes (count i) j (t i)) :
    ∀ cells : List Formula, bitsAt j (supports full count cells) = Formula.truths t cells
  | [] => rfl
  | a :: rest => by
    rw [Formula.truths, ← bitsAt_supports inside known rest, ← (takes_levels inside known a).support]
    rfl

end

end

end Perceptrons
