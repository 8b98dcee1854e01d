"""Seeded inputs, as the text or files that a user would bring."""

import random
from pathlib import Path


def random_table(cells: int, seed: int) -> str:
    return f"0x{random.Random(seed).getrandbits(1 << cells):0{(1 << cells) // 4}x}"


def saved(path: Path, text: str) -> str:
    path.write_text(text)
    return str(path)


def partial_table(cells: int, share: float, seed: int) -> str:
    """A PLA in which this share of the rows is a don't-care."""
    draw = random.Random(seed)
    rows = (
        f"{i:0{cells}b} {'-' if draw.random() < share else draw.randrange(2)}"
        for i in range(1 << cells)
    )
    return "\n".join([f".i {cells}", ".o 1", *rows, ".e"])


def number(letter: str, bits: int) -> str:
    return f"({' + '.join(f'{1 << i}*{letter}{i}' for i in range(bits))})"


def multiplier(bits: int) -> str:
    return f"({number('a', bits)} * {number('b', bits)} >> {bits - 1}) & 1"


def inner_product(cells: int) -> str:
    return " ^ ".join(f"(x{i} & y{i})" for i in range(cells // 2))


def multiplexer(address: int) -> str:
    return f"({number('d', 1 << address)} >> {number('s', address)}) & 1"


def three_cnf(cells: int, clauses: int, seed: int) -> str:
    draw = random.Random(seed)
    literals = (
        [draw.choice(["", "not "]) + f"x{i}" for i in draw.sample(range(cells), 3)]
        for _ in range(clauses)
    )
    return " and ".join(f"({' or '.join(clause)})" for clause in literals)


def symmetric(cells: int) -> str:
    return f"({' + '.join(f'x{i}' for i in range(cells))}) ** 2 % 7 < 2"


def voting_rule(voters: int, seed: int) -> str:
    weights = random.Random(seed).choices(range(1, 100), k=voters)
    return f"[{sum(weights) // 2 + 1}; {','.join(map(str, weights))}]"


def data_set(rows: int, columns: int, seed: int, noise: float = 0) -> str:
    """A CSV file labelled by a hyperplane, with this share of the labels flipped."""
    draw = random.Random(seed)
    normal = [draw.gauss() for _ in range(columns)]
    lines = [",".join([*(f"x{i}" for i in range(columns)), "label"])]
    for _ in range(rows):
        point = [round(draw.gauss(), 4) for _ in range(columns)]
        above = sum(a * b for a, b in zip(normal, point, strict=True)) > 0
        lines.append(
            ",".join([*map(str, point), "yes" if above != (draw.random() < noise) else "no"])
        )
    return "\n".join(lines)
