"""The constructions, against definitions that share no code with them."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, compress, pairwise, permutations, product

import pytest
from scipy import ndimage

from certificates.errors import InputError
from symbolic.constructions import interpreter
from symbolic.constructions.averaging import average, cycle
from symbolic.constructions.collapsing import restrict
from symbolic.constructions.figures import figure
from symbolic.constructions.interpreter import Robot, run
from symbolic.constructions.masks import Machine, expand, to_masks
from symbolic.constructions.robots import ONE_PEBBLE, TWO_POSITIONS
from symbolic.constructions.spectra import polyominoes, spectrum
from symbolic.constructions.stratification import (
    distance,
    least_weights,
    stratify,
    symmetry_machine,
)
from symbolic.constructions.topology import components, euler_number, euler_sum, holes
from symbolic.language.families import parity

XOR = Machine([([], -1), (["x"], 1), (["y"], 1), (["x", "y"], -2)])


def subsets(cells):
    return [set(chosen) for size in range(len(cells) + 1) for chosen in combinations(cells, size)]


def random_machine(seed, cells="abcd"):
    chance = random.Random(seed)
    return Machine((mask, chance.randint(-9, 9)) for mask in subsets(cells) if len(mask) < 4)


def random_pictures(count):
    chance = random.Random(1)
    for _ in range(count):
        width, height, density = (
            chance.randint(1, 12),
            chance.randint(1, 12),
            chance.uniform(0.4, 0.95),
        )
        rows = [[int(chance.random() < density) for _ in range(width)] for _ in range(height)]
        yield rows, "/".join("".join(".#"[bit] for bit in row) for row in rows)


@pytest.mark.parametrize(
    ("text", "meaning", "order"),
    [
        (
            "2*(a + b >= 1) - 3*(b + c > 1) >= 1",
            lambda a, b, c: 2 * (a + b >= 1) - 3 * (b + c > 1) >= 1,
            2,
        ),
        ("(a ^ b ^ c) > 0", lambda a, b, c: (a + b + c) % 2, 3),
        ("a*(b or c) < 1 - c", lambda a, b, c: a * (b or c) < 1 - c, 3),
        ("(a - b)**2 <= c", lambda a, b, c: a == b or c, 2),
        ("2**70*a + (a - b)**7 > 2**70*c", lambda a, b, c: 2**70 * a + (a - b) ** 7 > 2**70 * c, 1),
    ],
)
def test_masks_decide_the_same_predicate(text, meaning, order):
    machine = to_masks(text)
    assert machine.order == order
    for black in subsets("abc"):
        assert machine.accepts(black) == bool(meaning(*(int(cell in black) for cell in "abc")))


def test_a_wide_linear_output_is_no_unit():
    assert to_masks(" + ".join(f"x{i}" for i in range(200)) + " > 100").value(["x7"]) == -100


@pytest.mark.parametrize("seed", range(3))
def test_a_machine_reads_back_from_its_text(seed):
    assert to_masks(str(random_machine(seed))) == random_machine(seed)


def test_fractions_scale_to_integers():
    machine = Machine(
        [([], Fraction(-1, 2)), (["x10"], Fraction(1, 3)), (["x2"], 1), (["z"], 1), (["z"], -1)]
    )
    assert machine.integer_terms() == [([], -3), (["x2"], 6), (["x10"], 2)]
    assert str(Machine([])) == "0 >= 0"


@pytest.mark.parametrize("seed", range(3))
def test_average_is_the_mean_over_the_listed_group(seed):
    machine = random_machine(seed)
    mean = average(machine, cycle("a", "b"), cycle("a", "b", "c"))
    group = [dict(zip("abc", image, strict=True)) for image in permutations("abc")]
    for black in subsets("abcd"):
        assert mean.value(black) == Fraction(
            sum(machine.value(g.get(c, c) for c in black) for g in group), 6
        )


def test_average_never_lists_a_huge_group():
    cells = [f"x{i}" for i in range(30)]
    mean = average(Machine([(cells[:2], 435)]), cycle(*cells), cycle(*cells[:2]))
    assert list(mean.weights.values()) == [1] * 435


@pytest.mark.parametrize("seed", range(3))
def test_restriction_substitutes_all_at_once(seed):
    machine = random_machine(seed)
    smaller = restrict(machine, {"a": "b", "b": "not a", "c": 1, "d": "0"})
    for a, b in product((0, 1), repeat=2):
        replaced = compress("abc", (b, not a, 1))
        assert smaller.value(compress("ab", (a, b))) == machine.value(replaced)


def test_topology_agrees_with_scipy():
    for rows, picture in random_pictures(60):
        white = [[1] * (len(rows[0]) + 2), *([1, *(1 - bit for bit in row), 1] for row in rows)]
        parts, gaps = (
            ndimage.label(rows)[1],
            ndimage.label([*white, white[0]], [[1] * 3] * 3)[1] - 1,
        )
        assert (components(picture), holes(picture), euler_number(picture)) == (
            parts,
            gaps,
            parts - gaps,
        )
        assert expand(euler_sum(len(rows[0]), figure(picture).bits)).value([]) == parts - gaps


def test_a_picture_may_be_typed_over_several_lines():
    assert figure("\r\n  #.#\r\n  ###\r\n") == figure("#.# / ###") == figure("#.#/###")


def test_spectra():
    assert spectrum("##.#") == spectrum("...../.#.##") == {"##": 1, "#.#": 1, "#..#": 1}
    assert spectrum("##/##", 1) == {"#": 4}
    assert spectrum("#.", 2) == spectrum("..", 1) == spectrum("#", 10**30) == {}
    assert [len(polyominoes(n)) for n in range(1, 7)] == [1, 2, 6, 19, 63, 216]


@pytest.mark.parametrize("weights", [{}, {"weights": [1, 1, 1, 6, 11, 16, 88, 503]}])
def test_the_stratified_machine_finds_palindromes(weights):
    machine = symmetry_machine(8, **weights)
    for bits in product("01", repeat=8):
        word = "".join(bits).strip("0")
        assert machine.accepts(f"x{i}" for i, bit in enumerate(bits) if bit == "1") == (
            word == word[::-1]
        )


def test_least_weights():
    assert least_weights(8) == [1, 1, 1, 6, 11, 16, 88, 503]


def test_the_last_stratum_with_a_black_mask_decides():
    machine = stratify([(["a"], distance("abc", "a")), (["b"], distance("abc", "ab"))])
    assert [black for black in subsets("abc") if machine.accepts(black)] == [{"a"}, {"a", "b"}]


@pytest.mark.parametrize("robot", [TWO_POSITIONS, ONE_PEBBLE])
def test_robots_agree_with_scipy_on_larger_figures(robot):
    answers = set()
    for rows, picture in random_pictures(400):
        answers.add(
            wanted := ("empty", "connected", "disconnected")[min(2, ndimage.label(rows)[1])]
        )
        assert run(robot, picture).verdict == wanted, picture
    assert len(answers) == 3
    assert run(robot, "#####/#...#/#.#.#/#...#/#####").verdict == "disconnected"


def test_the_pebble_robot_walks_one_cell_at_a_time():
    path = run(ONE_PEBBLE, "#.#/###").path
    assert path[0] == (0, 0)
    assert {abs(x - u) + abs(y - v) for (x, y), (u, v) in pairwise(path)} == {1}


def script(memory, *actions):
    return Robot(memory, 0, lambda state, sight: (actions[state], state + 1))


def test_stored_positions_move_and_can_be_returned_to():
    actions = ("store a", "east", "store a", "east", "go to a", "west")

    def program(state, sight):
        return (
            (actions[state], state + 1)
            if state < len(actions)
            else ("connected" if sight.marks else "empty", 0)
        )

    trip = run(Robot("positions", 0, program), "...")
    assert (trip.verdict, trip.path) == ("empty", ((0, 0), (1, 0), (2, 0), (1, 0), (0, 0)))


def test_a_program_is_not_called_while_the_robot_runs():
    sights = []
    robot = Robot("none", 0, lambda state, sight: sights.append(sight) or ("empty", 0))
    assert robot.states == 1
    run(robot, "#.#")
    assert sights == [(colour, frozenset()) for colour in ("white", "black", "edge")]


@pytest.mark.parametrize(
    ("robot", "reason"),
    [
        (script("none", "drop"), "expected one of north"),
        (script("pebble", "store a"), "found 'store a'"),
        (script("tape", "stay"), "the memory is one of"),
        (script("pebble", "drop", "drop", "empty"), "does not carry"),
        (script("pebble", "drop", "east", "lift", "empty"), "not under it"),
        (script("positions", "go to b", "empty"), "before it stored b"),
        (script("none", "west", "west", "empty"), "past the edge"),
        (Robot("none", 0, lambda state, sight: ("east", state + 1)), "states of a robot"),
        (Robot("none", 0, lambda state, sight: ("stay", state)), "has not halted"),
        (Robot("none", 0, lambda state, sight: "east"), "an action and the next state"),
        ("pebble", "expected a robot"),
    ],
)
def test_the_interpreter_enforces_the_rules(robot, reason, monkeypatch):
    monkeypatch.setattr(interpreter, "MAX_STEPS", 100)
    with pytest.raises(InputError, match=reason):
        run(robot, "##")


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: to_masks("x + y - 1"), "expected one inequality"),
        (lambda: to_masks("a > 1", "a=3"), "'a' is a block of 3"),
        (lambda: to_masks(7), "expected a formula"),
        (
            lambda: to_masks("(" + " ^ ".join(f"x{i}" for i in range(17)) + ") > 0"),
            "cells that one unit sees: 17",
        ),
        (lambda: Machine([(["x"], 0.5)]), "an integer or Fraction"),
        (lambda: Machine([("xy", 1)]), "a collection of cells' names"),
        (lambda: Machine(3), "expected pairs"),
        (lambda: XOR.accepts("x"), "a collection of cells' names"),
        (lambda: XOR.accepts([1, 0]), "a collection of cells' names"),
        (lambda: XOR.perceptron(parity(2)), "single cells"),
        (
            lambda: average(XOR, {"x": "y"}),
            "generator 1: expected a permutation, but no cell goes to 'x'",
        ),
        (lambda: average(XOR, [cycle("x", "y")]), "generator 1: expected a permutation such as"),
        (lambda: average("x >= 1"), "expected a machine"),
        (lambda: cycle("x", "x"), "each cell once"),
        (lambda: restrict(XOR, {"z": 1}), "no cell 'z'"),
        (lambda: restrict(XOR, {"x": 2}), "'x': expected 0, 1"),
        (lambda: restrict(XOR, {"x": "y and z"}), "'x': expected 0, 1"),
        (lambda: figure("##/#"), "row 2: expected 2 cells, as in row 1, found 1"),
        (lambda: figure("##/#o"), "row 2, column 2: expected # or ., found 'o'"),
        (lambda: figure(""), "expected a picture"),
        (lambda: euler_number([[1]]), "expected a picture"),
        (lambda: figure("#" * 40000), "cells in a picture"),
        (lambda: spectrum("##", 0), "points is a whole number"),
        (lambda: spectrum("#" * 100, 50), "past the limit"),
        (lambda: polyominoes(11), "past the limit"),
        (lambda: symmetry_machine(0), "cells is a whole number"),
        (lambda: symmetry_machine(65), "past the limit"),
        (lambda: symmetry_machine(3, [1, 1]), "found 2 weights"),
        (lambda: symmetry_machine(3, offset=0.5), "an integer or a Fraction, found 0.5"),
        (lambda: least_weights(13), "past the limit"),
    ],
)
def test_bad_input_names_its_cause(call, reason):
    with pytest.raises(InputError, match=reason):
        call()


def test_a_weight_of_any_length_is_printed():
    machine = Machine([(["x"], Fraction(10**5000, 3))])
    assert str(machine) == f"1{'0' * 5000}/3*x >= 0"


def test_threads_can_share_a_robot_and_a_machine():
    robot = replace(ONE_PEBBLE)  # Its table is yet to be made.

    def work(length):
        picture = f"#{'.' * length}#/{'#' * (length + length % 2)}".ljust(2 * length + 5, ".")
        return run(robot, picture), average(restrict(XOR, {"y": f"z{length}"}), cycle("x", "w"))

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(work, range(1, 17)))
    assert together == [work(length) for length in range(1, 17)]
