"""Finite-state robots on a figure. A robot is a finite table, and sees only the cell that it stands on."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from certificates import limits
from certificates.errors import InputError, brief
from symbolic.constructions.figures import Cell, Figure, figure

MOVES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0), "stay": (0, 0)}
VERDICTS = ("empty", "connected", "disconnected")
# What each kind of memory lets a robot notice under it, and do.
MEMORIES = {
    "none": ((), ()),
    "pebble": (("pebble",), ("drop", "lift")),
    "positions": (("a", "b"), ("store a", "store b", "go to a", "go to b")),
}
COLOURS = ("white", "black", "edge")
STATES = 2**12
STEPS = 10**7

# A place on the board is a byte: its colour, or OUTSIDE, and a bit for each mark on it.
EDGE, OUTSIDE, SIGHTS = 2, 3, 16
BITS = {"pebble": 4, "a": 4, "b": 8}


class Sight(NamedTuple):
    """A frame of "edge" cells surrounds the grid. `marks` holds "pebble", or the stored positions "a" and "b"."""

    colour: str
    marks: frozenset[str]


Program: TypeAlias = Callable[[Any, Sight], tuple[str, Hashable]]
Row: TypeAlias = tuple[
    int, str, int
]  # a move on the board, any other action, and the next state's first row


@dataclass(frozen=True)
class Robot:
    """`program(state, sight)` gives an action and the next state. It is tabulated before it meets any figure."""

    memory: str
    start: Hashable
    program: Program

    @cached_property
    def table(self) -> list[tuple[str, int]]:
        """The action and the next state's number, at SIGHTS * state + the byte of the place."""
        if self.memory not in MEMORIES:
            raise InputError(
                f"the memory is one of {', '.join(MEMORIES)}, found {brief(self.memory)}"
            )
        marks, actions = MEMORIES[self.memory]
        allowed = (*MOVES, *VERDICTS, *actions)
        states, numbers, table = [self.start], {self.start: 0}, []
        for state in states:
            rows = [("outside", 0)] * SIGHTS
            for colour, *present in product(range(len(COLOURS)), *[(False, True)] * len(marks)):
                seen = frozenset(mark for mark, here in zip(marks, present, strict=True) if here)
                answer = self.program(state, Sight(COLOURS[colour], seen))
                if (
                    not isinstance(answer, tuple)
                    or len(answer) != 2
                    or not isinstance(answer[1], Hashable)
                ):
                    raise InputError(
                        f"state {state!r}: expected an action and the next state, found {brief(answer)}"
                    )
                action, after = answer
                if action not in allowed:
                    raise InputError(
                        f"state {state!r}: expected one of {', '.join(allowed)}, found {brief(action)}"
                    )
                if action not in VERDICTS and after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                    limits.require("states of a robot", len(states), STATES)
                rows[colour + sum(BITS[mark] for mark in seen)] = action, numbers.get(after, 0)
            table += rows
        return table

    @property
    def states(self) -> int:
        return len(self.table) // SIGHTS


@dataclass(frozen=True, repr=False)
class Trip:
    """`path` is every position (x, y) in turn, from (0, 0). The frame lies one cell outside the grid."""

    verdict: str
    path: tuple[Cell, ...]

    def __repr__(self) -> str:
        return f"<{self.verdict} after {len(self.path) - 1} moves>"


def run(robot: Robot, picture: str | Figure) -> Trip:
    drawn = figure(picture)
    if not isinstance(robot, Robot):
        raise InputError(f"expected a robot, found {brief(robot)}")
    arena = Arena(robot, drawn.width, drawn.height)
    verdict, places = arena.walk(drawn.bits)
    cells = [
        (place % arena.stride - 2, place // arena.stride - 2) for place in range(len(arena.board))
    ]
    return Trip(
        verdict, tuple(cells[p] for i, p in enumerate(places) if not i or p != places[i - 1])
    )


def verdicts(robot: Robot, width: int, height: int, figures: Iterable[list[int]]) -> Iterator[str]:
    """The verdict on each of many figures, given row by row as 0 and 1."""
    arena = Arena(robot, width, height)
    return (arena.walk(bits)[0] for bits in figures)


class Arena:
    """A grid inside its frame, and a robot's table with the moves turned into distances on that board."""

    def __init__(self, robot: Robot, width: int, height: int) -> None:
        self.width, self.stride = width, width + 4
        self.board = [
            0
            if 0 <= x < width and 0 <= y < height
            else EDGE
            if -1 <= x <= width and -1 <= y <= height
            else OUTSIDE
            for y in range(-2, height + 2)
            for x in range(-2, width + 2)
        ]
        self.lines = [(y * width, (y + 2) * self.stride + 2) for y in range(height)]
        shifts = {move: x + y * self.stride for move, (x, y) in MOVES.items()}
        self.rows: list[Row] = [
            (shifts.get(a, 0), "" if a in MOVES else a, n * SIGHTS) for a, n in robot.table
        ]

    def walk(self, bits: list[int]) -> tuple[str, list[int]]:
        board, rows = self.board.copy(), self.rows
        for source, target in self.lines:
            board[target : target + self.width] = bits[source : source + self.width]
        place, state = self.lines[0][1], 0
        places: list[int] = []
        marks: dict[str, int] = {}
        for _ in range(STEPS):
            places.append(place)
            shift, action, state = rows[state + board[place]]
            place += shift
            if action:
                if action in VERDICTS:
                    return action, places
                place = remember(action, place, board, marks)
        raise InputError(f"the robot has not halted within the limit of {STEPS:,} steps")


def remember(action: str, place: int, board: list[int], marks: dict[str, int]) -> int:
    """Carry out an action on the robot's memory, and return its place."""
    if action == "outside":
        raise InputError("the robot walked past the edge")
    mark = "pebble" if action in ("drop", "lift") else action[-1]
    if action.startswith("go"):
        if mark not in marks:
            raise InputError(f"the robot went to {mark} before it stored {mark}")
        return marks[mark]
    if action == "drop" and mark in marks:
        raise InputError("the robot dropped a pebble that it does not carry")
    if action == "lift" and marks.get(mark) != place:
        raise InputError("the robot lifted a pebble that is not under it")
    if mark in marks:
        board[marks.pop(mark)] -= BITS[mark]
    if action != "lift":
        marks[mark] = place
        board[place] += BITS[mark]
    return place
