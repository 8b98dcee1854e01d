"""Two finite-state robots that decide connectedness, with two stored positions or with a pebble.

A gap is a run of white cells in a row, between black cells a and b. A figure is connected exactly
when

1. just one row has black cells but none directly under a black cell, and
2. at every gap, a's east side and b's west side lie on one boundary curve.

A state is a tuple that starts with the name of what the robot is doing.
"""

from typing import Any, TypeAlias

from symbolic.constructions.interpreter import Robot, Sight

State: TypeAlias = tuple[Any, ...]
Step: TypeAlias = tuple[str, State]

COMPASS = ("north", "east", "south", "west")
START = ("row", 0)


def turn(side: str, quarters: int) -> str:
    """Clockwise."""
    return COMPASS[(COMPASS.index(side) + quarters) % 4]


def count_tops(state: State, sight: Sight) -> Step | None:
    """Condition (1), from the top row down.

    A top is a row with black cells that does not touch the row above.
    """
    black, edge = sight.colour == "black", sight.colour == "edge"
    match state:
        case ("row", tops) if edge:
            return ("north", ("gaps",)) if tops else ("empty", state)
        case ("row", tops):
            return "stay", ("scan", tops, False)
        case ("scan", tops, top) if edge:
            return ("disconnected", state) if tops + top > 1 else ("west", ("return", tops + top))
        case ("scan", tops, _):
            return ("north", ("above", tops)) if black else ("east", state)
        case ("above", tops):
            return "south", ("return", tops) if black else ("alone", tops)
        case ("alone", tops):
            return "east", ("scan", tops, True)
        case ("return", tops):
            return ("south", ("enter", tops)) if edge else ("west", state)
        case ("enter", tops):
            return "east", ("row", tops)
    return None


def find_gaps(state: State, sight: Sight) -> Step | None:
    """From the bottom row up. It passes control on at each gap's b, in the state ("gap",)."""
    black, edge = sight.colour == "black", sight.colour == "edge"
    match state:
        case ("gaps",) if edge:
            return "connected", state
        case ("gaps",) | ("margin",) | ("black",) | ("white",) if edge:
            return "west", ("rewind",)
        case ("white",) if black:
            return "stay", ("gap",)
        case ("gaps",) | ("margin",):
            return "east", ("black",) if black else ("margin",)
        case ("black",) | ("white",):
            return "east", ("black",) if black else ("white",)
        case ("rewind",):
            return ("north", ("climb",)) if edge else ("west", state)
        case ("climb",):
            return "east", ("gaps",)
    return None


def follow_boundary(state: State, sight: Sight) -> Step:
    """From a black cell and a white side of it, to ("at", side) on the boundary's next piece."""
    doing, side = state
    black = sight.colour == "black"
    if doing == "ahead":
        return (side, ("corner", side)) if black else (turn(side, -1), ("at", turn(side, 1)))
    if doing == "corner":
        return ("stay", ("at", turn(side, -1))) if black else (turn(side, 2), ("at", side))
    return turn(side, 1), ("ahead", side)


def without_memory(state: State, sight: Sight) -> Step:
    return count_tops(state, sight) or find_gaps(state, sight) or follow_boundary(state, sight)


def with_positions(state: State, sight: Sight) -> Step:
    """Store b and a, and follow the boundary from a until it comes to b or back to a."""
    match state:
        case ("gap",):
            return "store b", ("find a",)
        case ("find a",) if sight.colour == "black" and "b" not in sight.marks:
            return "store a", ("leave", "east")
        case ("find a",):
            return "west", state
        case ("at", "east") if "a" in sight.marks:
            return "disconnected", state
        case ("at", "west") if "b" in sight.marks:
            return "east", ("black",)
    return without_memory(state, sight)


def with_pebble(state: State, sight: Sight) -> Step:
    """Drop the pebble on a.

    Then b is the one cell from which a walk west over white cells ends on the pebble.
    """
    black, pebble = sight.colour == "black", "pebble" in sight.marks
    match state:
        case ("gap",):
            return "west", ("find a",)
        case ("find a",):
            return ("drop", ("leave", "east")) if black else ("west", state)
        case ("at", "east") if pebble:
            return "disconnected", state
        case ("at", "west"):
            return "west", ("probe",)
        case ("probe",) if pebble:
            return "lift", ("lifted",)
        case ("probe",):
            return ("west", state) if sight.colour == "white" else ("east", ("back",))
        case ("back",):
            return ("stay", ("leave", "west")) if black else ("east", state)
        case ("lifted",):
            return "east", ("cross",)
        case ("cross",):
            return "east", ("black",) if black else state
    return without_memory(state, sight)


TWO_POSITIONS = Robot("positions", START, with_positions)
ONE_PEBBLE = Robot("pebble", START, with_pebble)
