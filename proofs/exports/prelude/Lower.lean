import Symmetrisation
import Upper

/-!
# Lower bounds

By symmetrisation, a perceptron gives a polynomial in the counts that is positive where the predicate holds and
negative where it fails. None exists if weights on accepted points and weights on rejected points give equal sums for
every monomial of its degree.
-/

namespace Perceptrons

noncomputable section

variable {sizes : List Nat}

/-- The point with number `n`: its counts are the digits of `n`, the first lowest. -/
def point (sizes : List Nat) (n i : Nat) : Nat := (n.div (volume (sizes.take i))).mod (sizes.getD i 0 + 1)

theorem point_eq (n i : Nat) : point sizes n i = n / volume (sizes.take i) % (sizes.getD i 0 + 1) := rfl

/-- Points by number, each with its weight. -/
abbrev Weights := List (Nat × Nat)

def weigh (W : Weights) (f : Nat → Int) : Int := (W.map fun e => e.2 * f e.1).sum

@[simp] theorem weigh_nil (f) : weigh [] f = 0 := rfl

@[simp] theorem weigh_cons (e W f) : weigh (e :: W) f = e.2 * f e.1 + weigh W f := rfl

theorem weigh_linear (W : Weights) (c : Int) (f g : Nat → Int) :
    weigh W (fun n => c * f n + g n) = c * weigh W f + weigh W g := by
  induction W <;> simp only [weigh_nil, weigh_cons] <;> grind

@[simp] theorem weigh_zero (W : Weights) : weigh W (fun _ => 0) = 0 := by induction W <;> simp [*]

def total (W : Weights) : Nat := W.rec 0 fun e _ rest => e.2.add rest

theorem total_eq (W : Weights) : weigh W (fun _ => 1) = total W := by
  induction W with
  | nil => rfl
  | cons e W ih => rw [show total (e :: W) = e.2 + total W from rfl]; simp [ih]

/-! ## Equal sums -/

/-- Multiply each weight by a power of the lowest digit, drop that digit, and add up neighbours that now coincide. -/
def gather (base k : Nat) (W : Weights) : Nat → Nat → Weights :=
  W.rec (fun n w => (w.beq 0).rec [(n, w)] []) fun e _ rest n w =>
    ((e.1.div base).beq n).rec
      ((w.beq 0).rec ((n, w) :: rest (e.1.div base) (e.2.mul ((e.1.mod base).pow k)))
        (rest (e.1.div base) (e.2.mul ((e.1.mod base).pow k))))
      (rest n (w.add (e.2.mul ((e.1.mod base).pow k))))

theorem weigh_gather (base k : Nat) (f : Nat → Int) (W : Weights) (n w : Nat) :
    weigh (gather base k W n w) f = w * f n + weigh W fun m => (m % base : Nat) ^ k * f (m / base) := by
  induction W generalizing n w with
  | nil => cases w <;> simp [gather, Nat.beq]
  | cons e W ih =>
    have : gather base k (e :: W) n w =
        let own := e.2 * (e.1 % base) ^ k
        ((e.1 / base).beq n).rec
          ((w.beq 0).rec ((n, w) :: gather base k W (e.1 / base) own) (gather base k W (e.1 / base) own))
          (gather base k W n (w + own)) := rfl
    rw [this]
    cases same : (e.1 / base).beq n
    · cases w <;> simp [Nat.beq, ih, Int.mul_assoc]
    · simp [ih, Nat.eq_of_beq_eq_true same, Int.mul_assoc, Int.add_mul, Int.add_assoc]

/-- Equal sums for all monomials of degree at most `d`. A cell equals its own higher powers. -/
def balanced : List Nat → Nat → Weights → Weights → Bool
  | [], _, A, B | _ :: _, 0, A, B => (total A).beq (total B)
  | s :: rest, d + 1, A, B =>
    (A.isEmpty && B.isEmpty) || (List.range (if s = 1 then 2 else d + 2)).all fun k =>
      balanced rest (d + 1 - k) (gather (s + 1) k A 0 0) (gather (s + 1) k B 0 0)

def monomial (sizes : List Nat) (axes : List Nat) (n : Nat) : Int := (axes.map fun i => (point sizes n i : Int)).prod

theorem monomial_cons (i axes n) : monomial sizes (i :: axes) n = point sizes n i * monomial sizes axes n := rfl

theorem monomial_split (s : Nat) (axes : List Nat) : ∃ k others, axes.length = k + others.length ∧
    ∀ n, monomial (s :: sizes) axes n = (n % (s + 1) : Nat) ^ k * monomial sizes others (n / (s + 1)) := by
  induction axes with
  | nil => exact ⟨0, [], by simp [monomial]⟩
  | cons i axes ih =>
    obtain ⟨k, others, length, same⟩ := ih
    cases i with
    | zero =>
      refine ⟨k + 1, others, by simp; omega, fun n => ?_⟩
      rw [monomial_cons, same, show point (s :: sizes) n 0 = n % (s + 1) by simp [point_eq, volume], Int.pow_succ]
      ac_rfl
    | succ i =>
      refine ⟨k, i :: others, by simp; omega, fun n => ?_⟩
      have : point (s :: sizes) n (i + 1) = point sizes (n / (s + 1)) i := by
        simp [point_eq, volume, Nat.div_div_eq_div_mul, Nat.mul_comm]
      rw [monomial_cons, monomial_cons, same, this]
      ac_rfl

theorem balanced_monomial {d : Nat} {A B : Weights} (h : balanced sizes d A B) {axes : List Nat}
    (low : axes.length ≤ d) : weigh A (monomial sizes axes) = weigh B (monomial sizes axes) := by
  have constant {sizes A B} (h : (total A).beq (total B)) :
      weigh A (monomial sizes []) = weigh B (monomial sizes []) := by
    rw [show monomial sizes [] = fun _ => 1 from rfl, total_eq, total_eq, Nat.eq_of_beq_eq_true h]
  induction sizes generalizing d A B axes with
  | nil =>
    cases axes with
    | nil => exact constant h
    | cons i axes => simp [show monomial [] (i :: axes) = fun _ => 0 by funext n; simp [monomial, point_eq, Nat.mod_one]]
  | cons s rest ih =>
    cases d with
    | zero => rw [List.eq_nil_of_length_eq_zero (Nat.le_zero.1 low)]; exact constant h
    | succ d =>
      simp only [balanced, Bool.or_eq_true, Bool.and_eq_true, List.isEmpty_iff, List.all_eq_true, List.mem_range] at h
      obtain ⟨rfl, rfl⟩ | h := h
      · rfl
      obtain ⟨k, others, length, same⟩ := monomial_split (sizes := rest) s axes
      obtain ⟨l, _, listed, equal⟩ : ∃ l ≤ k, l < (if s = 1 then 2 else d + 2) ∧
          ∀ n : Nat, ((n % (s + 1) : Nat) : Int) ^ k = (n % (s + 1) : Nat) ^ l := by
        by_cases high : s = 1 ∧ 1 ≤ k
        · refine ⟨1, high.2, by simp [high.1], fun n => ?_⟩
          obtain h | h := Nat.mod_two_eq_zero_or_one n <;> rw [high.1, h]
          · simp [Int.zero_pow (show k ≠ 0 by omega)]
          · simp [Int.one_pow]
        · exact ⟨k, by omega, by split <;> omega, fun _ => rfl⟩
      have := ih (h l listed) (axes := others) (by omega)
      rw [funext same]
      simpa only [weigh_gather, equal, Int.natCast_zero, Int.zero_mul, Int.zero_add] using this

theorem balanced_polynomial {d : Nat} {e : Int} {A B : Weights} (h : balanced sizes d A B) {g : (Nat → Int) → Int}
    (degree : Degree coordinate e g) (axes : List Nat) (low : axes.length + e ≤ d) :
    weigh A (fun n => g (point sizes n ·) * monomial sizes axes n) =
      weigh B (fun n => g (point sizes n ·) * monomial sizes axes n) := by
  induction degree generalizing axes with
  | zero => simp
  | const c _ =>
    have scale (W) := weigh_linear W c (monomial sizes axes) fun _ => 0
    simp only [Int.add_zero, weigh_zero] at scale
    rw [scale, scale, balanced_monomial h (by omega)]
  | add _ _ hf hg =>
    have add (W f g) := weigh_linear W 1 f g
    simp only [Int.one_mul] at add
    simp only [Int.add_mul, add, hf axes low, hg axes low]
  | times i _ hf =>
    have := hf (i :: axes) (by simp; omega)
    simpa only [monomial_cons, coordinate, Int.mul_assoc, Int.mul_left_comm] using this

/-! ## Signs -/

def column (sizes : List Nat) (points : List ((Nat × Nat) × Nat)) (i : Nat) : Levels :=
  points.rec [] fun e _ rest => merged (.ofNat (point sizes e.1.1 i)) (Nat.shiftLeft 1 e.2) rest

/-- All these points keep the promise, and the formula has this truth value at each. -/
def allAre (sizes : List Nat) (promise formula : Formula) (truth : Bool) (W : Weights) : Bool :=
  let full := 2 ^ W.length - 1
  let holds (f : Formula) := support (f.levels full (column sizes W.zipIdx))
  (holds promise).beq full && (holds formula).beq (cond truth full 0)

theorem allAre_mem {promise formula : Formula} {truth : Bool} {W : Weights} (h : allAre sizes promise formula truth W)
    {e : Nat × Nat} (mem : e ∈ W) :
    promise.value (point sizes e.1) ≠ 0 ∧ (formula.value (point sizes e.1) != 0) = truth := by
  obtain ⟨j, less, rfl⟩ := List.getElem_of_mem mem
  have full : (2 ^ W.length - 1).testBit j := by simpa
  have among (i u points) : Among (column sizes points i) j u ↔ ∃ e, (e, j) ∈ points ∧ point sizes e.1 i = u := by
    induction points with
    | nil => simp [column]
    | cons e points ih =>
      refine (among_merged (A := column sizes points i)).trans ?_
      rw [ih, show Nat.shiftLeft 1 e.2 = 2 ^ e.2 from Nat.one_shiftLeft _, Nat.testBit_two_pow]
      obtain ⟨e, k⟩ := e
      simp only [List.mem_cons, Int.ofNat_eq_natCast]; grind
  have known (i) : Takes (column sizes W.zipIdx i) j (point sizes W[j].1 i) := fun u => by
    simp only [among, List.mem_zipIdx_iff_getElem?, List.getElem?_eq_getElem less]; grind
  simp only [allAre, Bool.and_eq_true, Nat.beq_eq] at h
  have kept := (takes_levels full known promise).support
  have holds := (takes_levels full known formula).support
  rw [h.1, full] at kept
  rw [h.2] at holds
  exact ⟨by simpa using kept.symm, by cases truth <;> simp_all⟩

/-! ## The bound -/

theorem black_cellsIn (X : Figure (Retina sizes)) (i : Nat) :
    black Sigma.fst (cellsIn sizes sizes.length) X i = counts X i := by
  have first (n : Nat) : black Sigma.fst (cellsIn sizes n) X i = if i < n then counts X i else 0 := by
    induction n with
    | zero => rfl
    | succ n ih =>
      simp only [black, cellsIn, List.range_succ, List.flatMap_append, List.countP_append] at ih ⊢
      rw [ih]
      by_cases h : n = i
      · subst h; simp [Function.comp_def, counts, size]
      · simp [h, Function.comp_def]; grind
  rw [first]
  split
  · rfl
  · have := counts_inside X i; grind

theorem cellsIn_distinct (n : Nat) : (cellsIn sizes n).Nodup := by
  refine List.pairwise_flatMap.2 ⟨fun i _ => ?_, List.nodup_range.imp ?_⟩
  · exact List.pairwise_map.2 ((List.nodup_finRange _).imp (by simp))
  · simp +contextual

theorem atLeast_dual {promise formula : Formula} {d : Nat} {A B : List Weights}
    (accepted : A.all (allAre sizes promise formula true)) (rejected : B.all (allAre sizes promise formula false))
    (equal : balanced sizes d A.flatten B.flatten && 0 < total A.flatten) :
    OrderAtLeastGiven (promise.holds sizes) (formula.holds sizes) (d + 1) := by
  refine fun k ⟨P, small, signs⟩ => Nat.lt_of_not_le fun low => ?_
  simp only [Bool.and_eq_true, decide_eq_true_eq] at equal
  let cells := cellsIn sizes sizes.length
  let f (X) := 2 * value P X + 1
  have degree : Degree cell k f :=
    ((degree_value fun term mem => Int.ofNat_le.2 (small term mem)).scale 2).add (.const 1 (by omega))
  have positive (f : Figure (Retina sizes) → Int) (n) (h : ∀ X, counts X = point sizes n → 0 < f X) :
      0 < average Sigma.fst cells f (point sizes n ·) := by
    refine average_positive _ (cellsIn_distinct _) (fun i => ?_) fun X same =>
      h X (funext fun i => by have := same i; rw [black_cellsIn] at this; omega)
    have : room Sigma.fst (cellsIn sizes sizes.length) i = sizes.getD i 0 := by
      simpa [black, room, counts, size] using black_cellsIn (sizes := sizes) (fun _ => true) i
    have : point sizes n i < sizes.getD i 0 + 1 := Nat.mod_lt _ (Nat.succ_pos _)
    omega
  have verdict {truth} {W : List Weights} (h : W.all (allAre sizes promise formula truth)) (e) (mem : e ∈ W.flatten)
      (X) (same : counts X = point sizes e.1) : 0 ≤ value P X ↔ truth := by
    obtain ⟨part, listed, mem⟩ := List.mem_flatten.1 mem
    have := allAre_mem (List.all_eq_true.1 h part listed) mem
    rw [← same] at this
    simp [signs X this.1, ← this.2, Formula.holds]
  have bounded (W : Weights) (g : Nat → Int) (h : ∀ e ∈ W, 0 < g e.1) : total W ≤ weigh W g := by
    rw [← total_eq]
    induction W with
    | nil => simp
    | cons e W ih =>
      rw [List.forall_mem_cons] at h
      exact Int.add_le_add (Int.mul_le_mul_of_nonneg_left h.1 (by omega)) (ih h.2)
  let g (n) := average Sigma.fst cells f (point sizes n ·)
  have above := bounded A.flatten g fun e mem => positive f _ fun X same => by
    have := verdict accepted e mem X same; grind
  have below := bounded B.flatten (fun n => -g n) fun e mem => by
    rw [← average_neg]
    exact positive _ _ fun X same => by have := verdict rejected e mem X same; grind
  have opposite : weigh B.flatten (fun n => -g n) = -weigh B.flatten g := by
    simpa using weigh_linear B.flatten (-1) g fun _ => 0
  have same : weigh A.flatten g = weigh B.flatten g := by
    simpa [monomial] using balanced_polynomial equal.1 (degree_average Sigma.fst cells degree) [] (by simpa)
  omega

theorem OrderAtLeastGiven.total {Cell : Type} {promise ψ : Predicate Cell} {k : Nat}
    (h : OrderAtLeastGiven promise ψ k) : OrderAtLeast ψ k :=
  fun j ⟨P, small, signs⟩ => h j ⟨P, small, fun X _ => signs X⟩

end

end Perceptrons
