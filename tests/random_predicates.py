"""Random predicates, as the JSON values of a certificate. `chance` is a random.Random."""

from math import prod

from tests.second_checker import FIXED, FOLDS, MEANINGS, PICTURES, axes_of, predicate_of

INEQUALITIES = ["lt", "le", "gt", "ge"]


def constant(number):
    return number if abs(number) <= 2**53 else ["integer", hex(number)]


def formula(chance, names, depth):
    """Any operator, with divisors that are never 0 and small exponents that are never negative."""
    if depth == 0 or chance.random() < 0.1:
        if names and chance.random() < 0.8:
            return chance.choice(names)
        edge = chance.choice([1, -1]) * 2 ** chance.choice(
            [7, 15, 31, 53, 63, 70]
        ) + chance.randint(-1, 1)
        return constant(edge if chance.random() < 0.15 else chance.randint(-3, 5))

    def operands(count, depth=depth - 1):
        return [formula(chance, names, depth) for _ in range(count)]

    head = chance.choice(list(MEANINGS))
    if head in ("div", "mod"):
        varying = ["mul", chance.choice([1, -1]), ["add", 1, ["abs", *operands(1)]]]
        return [head, *operands(1), chance.choice([2, 3, -2, 5, varying])]
    if head == "pow":
        return [head, *operands(1), chance.choice([0, 1, 2, 3, ["mod", *operands(1), 4]])]
    if head == "table":
        count = chance.randint(0, 4)
        return [head, chance.getrandbits(2**count), *operands(count)]
    if head in PICTURES:
        width, height = chance.choice([(1, 3), (3, 1), (2, 2), (3, 2), (3, 3), (3, 3), (4, 3)])
        return [head, width, *operands(width * height, 0)]
    return [head, *operands(chance.randint(1, 4) if head in FOLDS else FIXED[head][0])]


def polynomial(chance, names, degree):
    terms = (chance.choices(names, k=chance.randint(1, degree)) for _ in range(len(names) + 2))
    return ["add", *(["mul", chance.randint(-5, 5), *factors] for factors in terms)]


def cells(count):
    return [{"name": f"x{i}"} for i in range(count)]


def blocks(chance, points, largest):
    """Blocks with at most this many points in all, often of one size."""
    sizes = [chance.randint(1, min(largest, points - 1))]
    while (
        len(sizes) < 4
        and (room := points // prod(size + 1 for size in sizes) - 1) >= 1
        and chance.random() < 0.85
    ):
        sizes.append(
            sizes[-1]
            if sizes[-1] <= room and chance.random() < 0.6
            else chance.randint(1, min(largest, room))
        )
    return [{"name": name, "size": size} for name, size in zip("abcd", sizes, strict=False)]


def some_cells(chance, points):
    most = points.bit_length() - 1
    return cells(chance.randint(max(1, most - 3), most))


def some_retina(chance, points, largest):
    retina = (
        blocks(chance, points, largest) if chance.random() < 0.6 else some_cells(chance, points)
    )
    return retina, list(axes_of(retina))


def table(chance, points, _):
    retina, density = some_cells(chance, points), chance.choice([0.5, 0.5, 0.2, 0.05])
    bits = sum((chance.random() < density) << row for row in range(2 ** len(retina)))
    return retina, ["table", constant(bits), *axes_of(retina)]


def any_formula(chance, points, largest):
    retina, names = some_retina(chance, points, largest)
    return retina, [
        chance.choice([*INEQUALITIES, "eq", "xor"]),
        *(formula(chance, names, 3) for _ in range(2)),
    ]


def inequalities(chance, points, largest):
    retina, names = some_retina(chance, points, largest)
    parts = [
        [
            chance.choice(INEQUALITIES),
            polynomial(chance, names, chance.choice([1, 1, 2, 3])),
            chance.randint(-3, 9),
        ]
        for _ in range(chance.randint(1, 3))
    ]
    return retina, [chance.choice(["and", "or", "xor"]), *parts] if parts[1:] else parts[0]


def grouped(chance, points, largest):
    """A function of gates on disjoint groups, which invites merges."""
    retina, names = some_retina(chance, points, largest)
    chance.shuffle(names)
    step = chance.randint(2, 3)
    gates = [
        [chance.choice(["add", "and", "or", "xor"]), *names[i : i + step]]
        for i in range(0, len(names), step)
    ]
    return retina, formula(chance, gates, 2) if chance.random() < 0.5 else [
        chance.choice(list(FOLDS)),
        *gates,
    ]


def symmetric(chance, points, largest):
    """One test on each of several equal blocks, which invites swaps."""
    count, shared = chance.randint(2, 3), chance.random() < 0.4
    size = chance.randint(1, max(1, min(largest, int(points ** (1 / (count + shared))) - 1)))
    names, state = list("abc"[:count]), chance.random()
    tests = []
    for name in names:
        same, seen = type(chance)(state), [name, *"z" * shared]
        left = polynomial(same, seen, 2) if same.random() < 0.5 else name
        tests.append(
            [same.choice([*INEQUALITIES, "eq"]), left, formula(same, seen, same.randint(0, 1))]
        )
    retina = [{"name": name, "size": size} for name in [*names, *"z" * shared]]
    return retina, [chance.choice(["and", "or", "xor"]), *tests]


def picture(chance, points, _):
    """A grid, or a larger picture with some cells fixed."""
    most = points.bit_length() - 1
    if chance.random() < 0.5:
        width = chance.randint(1, 3)
        retina = [{"name": "X", "size": width * chance.randint(1, most // width), "width": width}]
        shown = list(axes_of(retina))
    else:
        retina, width = some_cells(chance, points), chance.randint(3, 5)
        shown = [*axes_of(retina), *(chance.randint(0, 1) for _ in range(4 * width - len(retina)))]
        chance.shuffle(shown)
    if chance.random() < 0.5:
        return retina, ["connected", width, *shown]
    return retina, [
        chance.choice(["eq", "le"]),
        [chance.choice(list(PICTURES)), width, *shown],
        chance.randint(0, 2),
    ]


SHAPES = [table, any_formula, inequalities, grouped, symmetric, picture]


def predicate(chance, shape, points=64, largest=8):
    """A third have a promise, which holds somewhere. Few are constant."""
    while True:
        retina, body = shape(chance, points, largest)
        made, names = {"retina": retina, "formula": body}, list(axes_of(retina))
        if chance.random() < 1 / 3:
            scattered = ["mod", ["pow", polynomial(chance, names, 2), 2], 7]
            made["given"] = chance.choice(
                [formula(chance, names, 2), scattered, ["ne", ["add", *names], 2]]
            )
        read = predicate_of(made)
        signs = set(map(read.sign, read.box())) - {0}
        if len(signs) == 2 or (signs and chance.random() < 0.02):
            return made
