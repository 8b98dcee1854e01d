"""On small cases the definitions agree with the product, and the hypotheses can be met."""

import json
import random
from itertools import product
from pathlib import Path

import pytest

from proofs.lean import toolchain
from proofs.lean.audit import LIBRARY
from proofs.lean.build import build
from symbolic.constructions.averaging import average, cycle
from symbolic.constructions.figures import draw, figure
from symbolic.constructions.learning_rule import train
from symbolic.constructions.masks import Machine, expand
from symbolic.constructions.topology import components, holes

pytestmark = pytest.mark.needs("lean")

MEASURE = Path(__file__).with_name("Measure.lean").read_text(encoding="utf-8")


@pytest.fixture
def evaluate(tmp_path):
    """Check a Lean text that imports one module, and read what each `#eval` prints as JSON."""

    def answers(module, text):
        lean = toolchain.find()
        source = tmp_path / "Cases.lean"
        source.write_text(f"import {module}\n{text}\n", encoding="utf-8")
        messages = toolchain.run(lean, source, build(lean, LIBRARY, module))
        return [json.loads(message.text) for message in messages]

    return answers


def from_bits(width, bits):
    return figure(draw(bits[start : start + width] for start in range(0, len(bits), width)))


def test_components_and_holes_are_those_of_the_checker(evaluate):
    drawn = ["#", ".", "#.##", "#/./#", ".#./#.#/.#.", "#####/#.#.#/#####", "####/#.##/##.#/####"]
    drawn.append("#######/#.....#/#.###.#/#.#.#.#/#.###.#/#.....#/#######")
    chance = random.Random(0)
    figures = [figure(picture) for picture in drawn]
    figures += [from_bits(3, bits) for bits in product((0, 1), repeat=9)]
    figures += [from_bits(6, [chance.random() < 0.75 for _ in range(30)]) for _ in range(20)]
    cases = [
        f"{one.width} {one.height} {sum(bit << place for place, bit in enumerate(one.bits))}"
        for one in figures
    ]
    text = f"""{MEASURE}
#eval IO.println <| ("{",".join(cases)}".splitOn ",").map fun case =>
  let numbers := (case.splitOn " ").map String.toNat!
  measureCode numbers[0]! numbers[1]! numbers[2]!"""
    assert evaluate("Euler", text) == [[[components(one), holes(one)] for one in figures]]


def test_a_machine_responds_as_its_masks_do(evaluate):
    text = """open Perceptrons
def either : LocalUnit Nat := ⟨[0, 1], fun X => X 0 || X 1, by simp +contextual⟩
def differ : LocalUnit Nat := ⟨[1, 2], fun X => X 1 != X 2, by simp +contextual⟩
#eval (List.range 8).map fun code => response [(3, either), (-5, differ)] code.testBit"""
    masks = expand(("add", ("mul", 3, ("or", "a", "b")), ("mul", -5, ("ne", "b", "c"))))
    figures = [[cell for i, cell in enumerate("abc") if code >> i & 1] for code in range(8)]
    assert evaluate("MachineDefinitions", text) == [[masks.value(cells) for cells in figures]]


def test_rotations_are_a_group_and_average_as_in_the_product(evaluate):
    text = """open Perceptrons
def turn (k c : Fin 3) : Fin 3 := c + k
def turns := [turn 0, turn 1, turn 2]

instance : DecidableEq (Fin 3 → Fin 3) := fun _ _ => decidable_of_iff' _ funext_iff

example : PermutationGroup turns := ⟨by decide, by decide, by decide, by decide⟩

example : ¬PermutationGroup [id, turn 1] := fun group => absurd group.product (by decide)

def uneven : Perceptron (Fin 3) := [(-2, []), (1, [0]), (4, [0, 1]), (7, [2, 1])]
#eval [[], [0], [1], [0, 1], [0, 2], [0, 1, 2]].map (weight (turns.flatMap (image · uneven)))"""
    uneven = Machine([((), -2), (["a"], 1), (["a", "b"], 4), (["c", "b"], 7)])
    mean = average(uneven, cycle("a", "b", "c")).weights
    masks = ["", "a", "b", "ab", "ac", "abc"]
    assert evaluate("Invariance", text) == [[3 * mean.get(frozenset(mask), 0) for mask in masks]]


def test_the_linked_figures_are_connected_as_proved_and_one_wide_unit_would_do(evaluate):
    text = """open Perceptrons
#eval [true, false].flatMap fun left => [true, false].map fun right =>
  (List.finRange 5).flatMap fun y => (List.finRange 4).map fun x => links left right (x, y)

open Classical in
example (width height : Nat) : DecidedByUnits (fun _ => True) (connected width height) := by
  let all := cellsOf (List.finRange width) height
  refine ⟨[(1, ⟨all, fun X => connected width height X, fun X Y same => ?_⟩)], 1, by simp,
    fun X => ?_⟩
  · rw [funext fun c => same c (by simp [all, cellsOf, Prod.ext_iff])]
  · by_cases joined : connected width height X <;> simp [response, joined]"""
    (figures,) = evaluate("Diameter", text)
    assert [components(from_bits(4, bits)) for bits in figures] == [2, 1, 1, 2]


def test_the_rule_cycles_on_xor_as_in_the_product(evaluate):
    rows, labels = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 1, 1]], [-1, 1, 1, -1]
    run = train(rows, labels, bias=False, trace=True)
    times = [len(rows) * step.epoch + step.row + 1 for step in run.trace]
    text = f"""open Perceptrons
def row (t : Nat) (i : Fin 3) : Int := {rows}[t % 4]![i.val]!
#eval {times[:6]}.map fun t =>
  (List.finRange 3).map fun i => (learned (fun t i => row t i) (0 < {labels}[· % 4]!) t i).num"""
    assert len(times) >= 6
    assert evaluate("Definitions", text) == [[list(step.weights) for step in run.trace[:6]]]


def test_the_euler_number_is_topological_but_not_the_width_or_the_area(evaluate):
    text = """open Perceptrons
example := thm5_9 _ 4 (topological_of_eulerNumber (2 ≤ ·)) (thm5_8_1_order · · 2)

example : ¬Topological fun width _ _ => width = 1 := fun topological => by
  have := topological.move (w := 1) (h := 1) (w' := 2) (h' := 1)
    (fun _ => false) (fun _ => false) 0 0 (by simp [isBlack])
  omega

example : ¬Topological fun _ _ X => copies [(0, 0)] X = 1 := fun topological => by
  have one := componentsAndHoles_eq (fun c : Fin 2 × Fin 1 => c.1 = 0) (c := 1) (h := 0)
    (by decide +kernel)
  have two := componentsAndHoles_eq (fun _ : Fin 2 × Fin 1 => true) (c := 1) (h := 0)
    (by decide +kernel)
  have := topological.deform _ _ (1, 0) (by simp only [Prod.forall]; decide)
    (one.1.trans two.1.symm) (Int.natCast_inj.1 (one.2.trans two.2.symm))
  revert this
  decide +kernel"""
    assert evaluate("Topology", MEASURE + text) == []
