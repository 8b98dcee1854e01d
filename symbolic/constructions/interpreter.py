"""Finite-state robots on a figure.

A robot is a finite table, and sees only the cell that it stands on.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, groupby, product
from typing import Any, NamedTuple, TypeAlias

from certificates import limits
from certificates.errors import InputError, brief, within
from symbolic.constructions.figures import Cell, Figure, figure

MOVES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0), "stay": (0, 0)}
VERDICTS = ("empty", "connected", "disconnected")
# What each action on memory does, and to which mark.
MEMORY_ACTIONS = {
    "drop": ("drop", "pebble"),
    "lift": ("lift", "pebble"),
    "store a": ("store", "a"),
    "store b": ("store", "b"),
    "go to a": ("go to", "a"),
    "go to b": ("go to", "b"),
}
# The marks that each kind of memory lets a robot see and act on.
MEMORIES = {"none": (), "pebble": ("pebble",), "positions": ("a", "b")}
# The limits turn a robot that counts without bound, or never halts, into an error within seconds.
MAX_STATES = 2**12
MAX_STEPS = 10**7
# A place on the board is a code of four bits: two for its colour, and one for each mark on it.
WHITE, BLACK, EDGE, OUTSIDE = range(4)
MARK_BITS = {"pebble": 4, "a": 4, "b": 8}
CODES = 16
MARGIN = 2  # Around the grid lies the frame of EDGE places, and around that a ring of OUTSIDE ones.
COLOURS = {"white": WHITE, "black": BLACK, "edge": EDGE}


class Sight(NamedTuple):
    """What a robot sees under it. A frame of "edge" cells surrounds the grid."""

    colour: str
    marks: frozenset[str]  # "pebble", or the stored positions "a" and "b"


Program: TypeAlias = Callable[[Any, Sight], tuple[str, Hashable]]


def sights(marks: Sequence[str]) -> dict[int, Sight]:
    """All that a robot with these marks can see, by the code of the place."""
    by_code = {}
    for colour, *present in product(COLOURS, *[(False, True)] * len(marks)):
        seen = frozenset(compress(marks, present))
        code = COLOURS[str(colour)] + sum(MARK_BITS[mark] for mark in seen)
        by_code[code] = Sight(str(colour), seen)
    return by_code


def checked_answer(answer: Any, allowed: Sequence[str]) -> tuple[str, Hashable]:
    if not isinstance(answer, tuple) or len(answer) != 2 or not isinstance(answer[1], Hashable):
        raise InputError(f"expected an action and the next state, found {brief(answer)}")
    action, next_state = answer
    if action not in allowed:
        raise InputError(f"expected one of {', '.join(allowed)}, found {brief(action)}")
    return action, next_state


@dataclass(frozen=True)
class Robot:
    """`program(state, sight)` gives an action and the next state.

    It is tabulated before the robot meets any figure.
    """

    memory: str
    start: Hashable
    program: Program

    @cached_property
    def table(self) -> tuple[tuple[str, int], ...]:
        """The action and the next state's number, at CODES * state + the code of the place."""
        if self.memory not in MEMORIES:
            kinds = ", ".join(MEMORIES)
            raise InputError(f"the memory is one of {kinds}, found {brief(self.memory)}")
        marks = MEMORIES[self.memory]
        actions = [action for action, (_, mark) in MEMORY_ACTIONS.items() if mark in marks]
        allowed = (*MOVES, *VERDICTS, *actions)
        states, numbers, table = [self.start], {self.start: 0}, []
        by_code = sights(marks)
        for state in states:  # The list grows as new states are met.
            rows = [("outside", 0)] * CODES
            for code, sight in by_code.items():
                answer = self.program(state, sight)
                with within(f"state {state!r}"):
                    action, next_state = checked_answer(answer, allowed)
                if action not in VERDICTS and next_state not in numbers:
                    numbers[next_state] = len(states)
                    states.append(next_state)
                    limits.require("states of a robot", len(states), MAX_STATES)
                rows[code] = action, numbers.get(next_state, 0)
            table += rows
        return tuple(table)

    @property
    def states(self) -> int:
        return len(self.table) // CODES


@dataclass(frozen=True, repr=False)
class Trip:
    """`path` is every position (x, y) in turn, from (0, 0).

    The frame lies one cell outside the grid.
    """

    verdict: str
    path: tuple[Cell, ...]

    def __repr__(self) -> str:
        return f"<{self.verdict} after {len(self.path) - 1} moves>"


def run(robot: Robot, picture: str | Figure) -> Trip:
    drawn = figure(picture)
    if not isinstance(robot, Robot):
        raise InputError(f"expected a robot, found {brief(robot)}")
    board = Board(drawn.width, drawn.height)
    verdict, places = execute(instructions(robot, board), board, drawn.bits)
    # An action that leaves the robot where it is does not count as a move.
    return Trip(verdict, tuple(board.cells[place] for place, _ in groupby(places)))


def verdicts(robot: Robot, width: int, height: int, figures: Iterable[list[int]]) -> Iterator[str]:
    """The verdict on each of many figures, given row by row as 0 and 1."""
    board = Board(width, height)
    program = instructions(robot, board)
    return (execute(program, board, bits)[0] for bits in figures)


@dataclass(frozen=True)
class Board:
    """A grid and its margin. The places are numbered row by row."""

    width: int
    height: int

    @cached_property
    def stride(self) -> int:
        return self.width + 2 * MARGIN

    @cached_property
    def cells(self) -> list[Cell]:
        """The position of each place."""
        columns = range(-MARGIN, self.width + MARGIN)
        return [(x, y) for y in range(-MARGIN, self.height + MARGIN) for x in columns]

    @cached_property
    def blank(self) -> list[int]:
        """The code of each place when the figure is empty."""
        by_distance = (WHITE, EDGE, OUTSIDE)
        distances = (max(0, -x, -y, x + 1 - self.width, y + 1 - self.height) for x, y in self.cells)
        return [by_distance[distance] for distance in distances]

    def row_start(self, y: int) -> int:
        return (y + MARGIN) * self.stride + MARGIN

    def codes(self, bits: list[int]) -> list[int]:
        """The code of each place when the grid holds this figure."""
        codes, width = self.blank.copy(), self.width
        for y in range(self.height):
            start = self.row_start(y)
            codes[start : start + width] = bits[y * width : (y + 1) * width]
        return codes


# How far to move on the board, any other action, and where the next state's instructions start.
Instruction: TypeAlias = tuple[int, str, int]


def instructions(robot: Robot, board: Board) -> list[Instruction]:
    """The robot's table, with its moves as distances between places of this board."""
    shifts = {move: x + y * board.stride for move, (x, y) in MOVES.items()}
    return [
        (shifts[action], "", state * CODES) if action in MOVES else (0, action, state * CODES)
        for action, state in robot.table
    ]


def execute(program: list[Instruction], board: Board, bits: list[int]) -> tuple[str, list[int]]:
    """The verdict on a figure, and the robot's place before each step."""
    codes = board.codes(bits)
    place, state = board.row_start(0), 0
    places: list[int] = []
    marks: dict[str, int] = {}
    for _ in range(MAX_STEPS):
        places.append(place)
        shift, action, state = program[state + codes[place]]
        place += shift
        if not action:
            continue
        if action in VERDICTS:
            return action, places
        if action == "outside":
            raise InputError("the robot walked past the edge")
        place = use_memory(action, place, codes, marks)
    raise InputError(f"the robot has not halted within the limit of {MAX_STEPS:,} steps")


def use_memory(action: str, place: int, codes: list[int], marks: dict[str, int]) -> int:
    """Carry out an action on the robot's memory, and return its place."""
    verb, mark = MEMORY_ACTIONS[action]
    if verb == "go to":
        if mark not in marks:
            raise InputError(f"the robot went to {mark} before it stored {mark}")
        return marks[mark]
    if verb == "drop" and mark in marks:
        raise InputError("the robot dropped a pebble that it does not carry")
    if verb == "lift" and marks.get(mark) != place:
        raise InputError("the robot lifted a pebble that is not under it")
    if mark in marks:
        codes[marks.pop(mark)] -= MARK_BITS[mark]
    if verb != "lift":
        marks[mark] = place
        codes[place] += MARK_BITS[mark]
    return place
