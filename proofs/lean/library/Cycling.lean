import Learning

/-!
# The cycling theorem

A step adds to the weights `w` a vector `x` of a finite list `F`, where `w·x ≤ 0`. We show that a chain
of steps adds a bounded amount to `|w|^2`, wherever it starts, by induction on the length of `F`.

Call a step shallow if `-K ≤ w·x`. A chain of shallow steps that uses every vector of `F` starts and
ends at small weights: those whose products with `F` are bounded. The products are integers, so there
are finitely many cases. Any other chain of shallow steps gains a bounded amount by induction, and
for large `K` the deep step that follows loses more than that.
-/

namespace Perceptrons.Cycling

/-! ## Bounds -/

/-- `P` holds for all large enough bounds. -/
def Eventually (P : Int → Prop) : Prop := ∃ least, ∀ B, least ≤ B → P B

theorem Eventually.all {α : Type} {P : α → Int → Prop} {l : List α}
    (each : ∀ a ∈ l, Eventually (P a)) : Eventually fun B => ∀ a ∈ l, P a B := by
  induction l with
  | nil => exact ⟨0, by simp⟩
  | cons a l ih =>
    rw [List.forall_mem_cons] at each
    obtain ⟨A, first⟩ := each.1
    obtain ⟨B, rest⟩ := ih each.2
    exact ⟨max A B, fun C _ => List.forall_mem_cons.2 ⟨first C (by omega), rest C (by omega)⟩⟩

/-- What finitely many bounded integers determine is bounded. -/
theorem bounded_of_determined {α : Type} (T : Int) (φ : α → Int) (keys : List (α → Int)) (S : α → Prop)
    (bounded : ∀ a, S a → ∀ key ∈ keys, (key a).natAbs ≤ T)
    (determined : ∀ a b, S a → S b → (∀ key ∈ keys, key a = key b) → φ a = φ b) :
    Eventually fun B => ∀ a, S a → (φ a).natAbs ≤ B := by
  induction keys generalizing S with
  | nil =>
    by_cases some : ∃ b, S b
    · obtain ⟨b, hb⟩ := some
      exact ⟨(φ b).natAbs, fun B large a ha => determined a b ha hb (by simp) ▸ large⟩
    · exact ⟨0, fun _ _ a ha => (some ⟨a, ha⟩).elim⟩
  | cons key keys ih =>
    simp only [List.forall_mem_cons] at bounded determined
    obtain ⟨least, cases⟩ := Eventually.all (l := List.range (2 * T + 1).toNat) fun i _ =>
      ih (fun a => S a ∧ key a + T = (i : Nat)) (fun a ha => (bounded a ha.1).2)
        fun a b ha hb same => determined a b ha.1 hb.1 ⟨by omega, same⟩
    refine ⟨least, fun B large a ha => ?_⟩
    have := (bounded a ha).1
    exact cases B large (key a + T).toNat (List.mem_range.2 (by omega)) a ⟨ha, by omega⟩

/-! ## Integer vectors -/

variable {n : Nat}

abbrev Vec (n : Nat) := Fin n → Int

def inner (u v : Vec n) : Int := ((List.finRange n).map fun i => u i * v i).sum

def plus (u v : Vec n) : Vec n := fun i => u i + v i

def minus (u v : Vec n) : Vec n := fun i => u i - v i

theorem inner_comm (u v : Vec n) : inner u v = inner v u := by
  simp only [inner, Int.mul_comm]

theorem inner_plus (u v z : Vec n) : inner (plus u v) z = inner u z + inner v z := by
  simp only [inner, plus, Int.add_mul]
  induction List.finRange n <;> simp only [List.map, List.sum_cons, List.sum_nil] <;> omega

theorem inner_minus (u v z : Vec n) : inner (minus u v) z = inner u z - inner v z := by
  simp only [inner, minus, Int.sub_mul]
  induction List.finRange n <;> simp only [List.map, List.sum_cons, List.sum_nil] <;> omega

theorem inner_step (w x : Vec n) :
    inner (plus w x) (plus w x) = inner w w + 2 * inner w x + inner x x := by
  rw [inner_plus, inner_comm w, inner_comm x, inner_plus, inner_plus, inner_comm x w]
  omega

theorem inner_null {u : Vec n} (null : inner u u = 0) (z : Vec n) : inner u z = 0 := by
  suffices 0 ≤ inner u u ∧ (inner u u = 0 → inner u z = 0) from this.2 null
  unfold inner
  induction List.finRange n with
  | nil => simp
  | cons i _ ih =>
    have : 0 ≤ u i * u i := Int.natAbs_mul_self ▸ Int.natCast_nonneg _
    have : u i * u i = 0 → u i * z i = 0 := by simp +contextual [Int.mul_eq_zero]
    simp only [List.map, List.sum_cons]
    omega

variable {F : List (Vec n)} {u v u' v' x : Vec n} {K T : Int}

/-- `v - u` lies in the span of `F`. -/
def Parallel (F : List (Vec n)) (u v : Vec n) : Prop :=
  ∀ z, (∀ x ∈ F, inner z x = 0) → inner u z = inner v z

def Small (F : List (Vec n)) (T : Int) (w : Vec n) : Prop := ∀ x ∈ F, (inner w x).natAbs ≤ T

/-- The products with `F` at both ends determine a move within its span, and the gain in length. -/
theorem Parallel.determined (move : Parallel F u v) (move' : Parallel F u' v')
    (start : ∀ x ∈ F, inner u x = inner u' x) (finish : ∀ x ∈ F, inner v x = inner v' x) :
    (∀ z, inner v z - inner u z = inner v' z - inner u' z) ∧
      inner v v - inner u u = inner v' v' - inner u' u' := by
  let gap := minus (minus v v') (minus u u')
  have expand (z) : inner gap z = inner v z - inner v' z - (inner u z - inner u' z) := by
    simp only [gap, inner_minus]
  have normal (x) (mem : x ∈ F) : inner gap x = 0 := by
    rw [expand, start x mem, finish x mem]; omega
  have null : inner gap gap = 0 := by rw [expand, move gap normal, move' gap normal]; omega
  have same (z) := (expand z).symm.trans (inner_null null z)
  refine ⟨fun z => by have := same z; omega, ?_⟩
  have normal (x) (mem : x ∈ F) : inner (minus u u') x = 0 := by rw [inner_minus, start x mem]; omega
  have first := move _ normal
  have second := move' _ normal
  simp only [inner_comm _ (minus u u'), inner_minus] at first second
  have := same v
  have := same v'
  have := inner_comm u u'
  have := inner_comm v v'
  omega

/-- There are finitely many moves between small weights. -/
theorem bounded_between_small (F : List (Vec n)) (T : Int) (φ : Vec n → Vec n → Int)
    (determined : ∀ u v u' v', (∀ z, inner v z - inner u z = inner v' z - inner u' z) ∧
      inner v v - inner u u = inner v' v' - inner u' u' → φ u v = φ u' v') :
    ∃ B : Int, ∀ u v, Parallel F u v → Small F T u → Small F T v → (φ u v).natAbs ≤ B := by
  obtain ⟨B, bound⟩ := bounded_of_determined T (fun ends : Vec n × Vec n => φ ends.1 ends.2)
    (F.map (fun x ends => inner ends.1 x) ++ F.map fun x ends => inner ends.2 x)
    (fun ends => Parallel F ends.1 ends.2 ∧ Small F T ends.1 ∧ Small F T ends.2)
    (fun _ h => by simpa only [List.forall_mem_append, List.forall_mem_map, Small] using h.2)
    fun _ _ h h' same => by
      simp only [List.forall_mem_append, List.forall_mem_map] at same
      exact determined _ _ _ _ (h.1.determined h'.1 same.1 same.2)
  exact ⟨B, fun u v move hu hv => bound B (Int.le_refl _) (u, v) ⟨move, hu, hv⟩⟩

/-! ## Chains -/

/-- Steps lead from `u` to `v`. Each adds to `w` a vector `x` of `F` for which `w·x` is allowed. -/
inductive Chain (allowed : Int → Prop) (F : List (Vec n)) (u : Vec n) : Vec n → Prop
  | start : Chain allowed F u u
  | step {w x} : Chain allowed F u w → x ∈ F → allowed (inner w x) → Chain allowed F u (plus w x)

abbrev Shallow (K product : Int) : Prop := -K ≤ product ∧ product ≤ 0

theorem Chain.parallel {allowed} (chain : Chain allowed F u v) : Parallel F u v := fun z normal => by
  induction chain with
  | start => rfl
  | step _ mem _ ih => rw [inner_plus, ← ih, inner_comm _ z, inner_comm _ z, normal _ mem]; omega

theorem Chain.forget (chain : Chain (Shallow K) F u v) : Chain (· ≤ 0) F u v := by
  induction chain with
  | start => exact .start
  | step _ mem shallow ih => exact ih.step mem shallow.2

open Classical in
noncomputable def without (F : List (Vec n)) (x : Vec n) : List (Vec n) := F.filter (· ≠ x)

theorem without_shorter (mem : x ∈ F) : (without F x).length < F.length :=
  List.length_filter_lt_length_iff_exists.2 ⟨x, mem, by simp⟩

/-- A chain avoids `x`, or has a first and a last step by `x`. -/
theorem Chain.uses {allowed} (chain : Chain allowed F u v) (x : Vec n) :
    Chain allowed (without F x) u v ∨ ∃ first last, allowed (inner first x) ∧ allowed (inner last x) ∧
      Chain allowed (without F x) u first ∧ Chain allowed (without F x) (plus last x) v := by
  induction chain with
  | start => exact .inl .start
  | @step w y _ mem here ih =>
    by_cases same : y = x
    · subst same
      rcases ih with before | ⟨first, _, early, _, before, _⟩
      · exact .inr ⟨w, w, here, here, before, .start⟩
      · exact .inr ⟨first, w, early, here, before, .start⟩
    · have other : y ∈ without F x := by simp [without, mem, same]
      rcases ih with before | ⟨first, last, early, late, before, after⟩
      · exact .inl (before.step other here)
      · exact .inr ⟨first, last, early, late, before, after.step other here⟩

/-- Shallow chains move a bounded distance along `z`. -/
def Confined (K : Int) (F : List (Vec n)) (z : Vec n) : Prop :=
  Eventually fun B => ∀ u v, Chain (Shallow K) F u v → (inner v z - inner u z).natAbs ≤ B

/-- A shallow chain avoids some vector, or has small ends. -/
theorem avoids_or_small (confined : ∀ x ∈ F, Confined K (without F x) x) :
    ∃ T, ∀ u v, Chain (Shallow K) F u v →
      (∃ x ∈ F, Chain (Shallow K) (without F x) u v) ∨ (Small F T u ∧ Small F T v) := by
  obtain ⟨T, ends⟩ := Eventually.all (l := F) (P := fun x T => ∀ u v, Chain (Shallow K) F u v →
      ¬Chain (Shallow K) (without F x) u v → (inner u x).natAbs ≤ T ∧ (inner v x).natAbs ≤ T)
    fun x mem => by
      obtain ⟨B, near⟩ := confined x mem
      refine ⟨B + K + (inner x x).natAbs, fun T large u v chain used => ?_⟩
      obtain ⟨first, last, ⟨_, _⟩, ⟨_, _⟩, before, after⟩ := (chain.uses x).resolve_left used
      have := near B (Int.le_refl _) _ _ before
      have := inner_plus last x x ▸ near B (Int.le_refl _) _ _ after
      omega
  refine ⟨T, fun u v chain => Classical.or_iff_not_imp_left.2 fun all => ?_⟩
  have ends (x) (mem : x ∈ F) := ends T (Int.le_refl _) x mem u v chain fun h => all ⟨x, mem, h⟩
  exact ⟨fun x mem => (ends x mem).1, fun x mem => (ends x mem).2⟩

theorem confined (K : Int) (F : List (Vec n)) (z : Vec n) : Confined K F z := by
  obtain ⟨T, cases⟩ := avoids_or_small (F := F) fun x _ => confined K (without F x) x
  obtain ⟨A, avoiding⟩ := Eventually.all (l := F) fun x _ => confined K (without F x) z
  obtain ⟨B, small⟩ := bounded_between_small F T (fun u v => inner v z - inner u z)
    fun _ _ _ _ same => same.1 z
  refine ⟨max A B, fun C large u v chain => ?_⟩
  rcases cases u v chain with ⟨x, mem, avoids⟩ | ⟨hu, hv⟩
  · exact avoiding C (by omega) x mem u v avoids
  · exact Int.le_trans (small u v chain.parallel hu hv) (by omega)
termination_by F.length
decreasing_by all_goals exact without_shorter ‹_›

/-- Near the squared length of any `u` lies a level that no move between small weights rises past. -/
theorem ceiling (F : List (Vec n)) (T : Int) :
    ∃ C : Int, ∀ u, ∃ level, inner u u ≤ level ∧ level ≤ inner u u + C ∧
      ∀ a b, Parallel F u a → Parallel F u b → Small F T a → Small F T b →
        inner a a ≤ level → inner b b ≤ level := by
  obtain ⟨C, gain⟩ := bounded_between_small F T (fun u v => inner v v - inner u u)
    fun _ _ _ _ same => same.2
  refine ⟨C.natAbs, fun u => ?_⟩
  by_cases low : ∃ a, Parallel F u a ∧ Small F T a ∧ inner a a ≤ inner u u
  · obtain ⟨a, ua, ha, _⟩ := low
    refine ⟨inner u u + C.natAbs, by omega, by omega, fun _ b _ ub _ hb _ => ?_⟩
    have := gain a b (fun z normal => (ua z normal).symm.trans (ub z normal)) ha hb
    omega
  · exact ⟨inner u u, by omega, by omega, fun a _ ua _ ha _ below => (low ⟨a, ua, ha, below⟩).elim⟩

/-- A chain adds a bounded amount to the squared length, wherever it starts. -/
theorem bounded_gain (F : List (Vec n)) :
    Eventually fun B => ∀ u v, Chain (· ≤ 0) F u v → inner v v ≤ inner u u + B := by
  obtain ⟨A, avoiding⟩ := Eventually.all (l := F) fun x _ => bounded_gain (without F x)
  obtain ⟨R, radius⟩ := Eventually.all (l := F) (P := fun x R => inner x x ≤ R)
    fun x _ => ⟨_, fun _ large => large⟩
  let K : Int := A.natAbs + R.natAbs
  obtain ⟨T, cases⟩ := avoids_or_small (F := F) fun x _ => confined K (without F x) x
  obtain ⟨C, levels⟩ := ceiling F T
  refine ⟨C + A.natAbs, fun B large u v chain => ?_⟩
  obtain ⟨level, above, close, closed⟩ := levels u
  have shallow (a b) (ua : Parallel F u a) (below : inner a a ≤ level) (ab : Chain (Shallow K) F a b) :
      inner b b ≤ level + A.natAbs := by
    rcases cases a b ab with ⟨x, mem, avoids⟩ | ⟨ha, hb⟩
    · have := avoiding A (Int.le_refl _) x mem a b avoids.forget
      omega
    · have := closed a b ua (fun z normal => (ua z normal).trans (ab.parallel z normal)) ha hb below
      omega
  -- After each deep step the weights are back below the level.
  obtain ⟨a, ua, below, rest⟩ : ∃ a, Parallel F u a ∧ inner a a ≤ level ∧ Chain (Shallow K) F a v := by
    induction chain with
    | start => exact ⟨u, fun _ _ => rfl, above, .start⟩
    | @step w x before mem mistake ih =>
      obtain ⟨a, ua, below, rest⟩ := ih
      by_cases depth : -K ≤ inner w x
      · exact ⟨a, ua, below, rest.step mem ⟨depth, mistake⟩⟩
      · refine ⟨_, (before.step mem mistake).parallel, ?_, .start⟩
        have := shallow a w ua below rest
        have := radius R (Int.le_refl _) x mem
        rw [inner_step]
        omega
  have := shallow a v ua below rest
  omega
termination_by F.length
decreasing_by exact without_shorter ‹_›

theorem inner_cast (u v : Vec n) : dot (fun i => u i) (fun i => v i) = inner u v := by
  unfold dot inner
  induction List.finRange n <;> simp_all [Rat.intCast_add, Rat.intCast_mul]

/-- The learning rule follows a chain over the data and their negatives. -/
theorem learned_chain {data : List (Vec n)} {x : Nat → Vec n} (drawn : ∀ t, x t ∈ data)
    (label : Nat → Bool) (T : Nat) :
    ∃ w : Vec n, learned (fun t i => x t i) label T = (fun i => (w i : Rat)) ∧
      Chain (· ≤ 0) (data ++ data.map (minus fun _ => 0)) (fun _ => 0) w := by
  induction T with
  | zero => exact ⟨fun _ => 0, rfl, .start⟩
  | succ T ih =>
    obtain ⟨w, same, chain⟩ := ih
    rw [learned, same]
    split
    · exact ⟨w, rfl, chain⟩
    rename_i mistake
    simp only [accepts, inner_cast, Rat.intCast_nonneg] at mistake
    cases answer : label T <;> simp [answer] at mistake
    · refine ⟨_, ?_, chain.step (List.mem_append_right _ (List.mem_map_of_mem (drawn T))) ?_⟩
      · simp [sign, plus, minus, Rat.intCast_add, Rat.neg_mul]
      · have zero := inner_minus w w w
        rw [show minus w w = fun _ => 0 from funext fun _ => Int.sub_self _] at zero
        rw [inner_comm, inner_minus, inner_comm (x T)]
        omega
    · exact ⟨_, by simp [sign, plus, Rat.intCast_add],
        chain.step (List.mem_append_left _ (drawn T)) (Int.le_of_lt mistake)⟩

end Cycling

open Cycling in
/-- On finitely many integer vectors the weights stay in one ball, whatever the order of the examples
and whatever their labels. -/
theorem cycling {n : Nat} (data : List (Fin n → Int)) :
    ∃ bound : Rat, ∀ (x : Nat → Fin n → Int) (label : Nat → Bool), (∀ t, x t ∈ data) → ∀ T,
      let w := learned (fun t i => x t i) label T
      dot w w ≤ bound := by
  obtain ⟨B, gain⟩ := bounded_gain (data ++ data.map (minus fun _ => 0))
  refine ⟨(inner (n := n) (fun _ => 0) (fun _ => 0) + B : Int), fun x label drawn T => ?_⟩
  obtain ⟨w, same, chain⟩ := learned_chain drawn label T
  simp only [same, inner_cast]
  exact Rat.intCast_le_intCast.2 (gain B (Int.le_refl _) _ _ chain)

end Perceptrons
