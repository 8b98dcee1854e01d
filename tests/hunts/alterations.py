"""Changes, in place, to an order certificate as a JSON value. Most leave it well formed."""

from copy import deepcopy

from tests import random_predicates
from tests.second_checker import FIXED, FOLDS, MEANINGS, PICTURES, axes_of, integer

KIN = [
    list(FOLDS),
    list(PICTURES),
    [name for name, (operands, _) in FIXED.items() if operands == 2],
    ["not", "abs"],
    ["terms", "bernstein"],
]
JUNK = [
    None,
    True,
    1.0,
    "",
    "1",
    "0X1",
    "-0x0",
    [],
    {},
    [[]],
    -1,
    2**53 + 1,
    hex(2**63),
    hex(-(2**64)),
    "\ud800",
]


def places(value):
    """Every pair (container, key) inside a value."""
    for key in (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


def pick(chance, data, test):
    """A place in the statement or the proof. Raises IndexError if no value passes the test."""
    part = data[chance.choice(["statement", "proof"])]
    return chance.choice([(holder, key) for holder, key in places(part) if test(holder[key])])


def holding(chance, data, *fields):
    holder, key = pick(
        chance, data, lambda value: isinstance(value, dict) and any(map(value.__contains__, fields))
    )
    return holder[key]


def names_of(data):
    return list(axes_of(data["statement"]["predicate"]["retina"]))


def side(chance, data):
    return data["proof"].setdefault(chance.choice(["lower", "upper"]), [{"rule": "trivial"}])


def formula_place(chance, data):
    predicate = data["statement"]["predicate"]
    holder, key = predicate, chance.choice(["formula", "formula", "given"])
    predicate.setdefault(key, 1)
    while isinstance(holder[key], list) and holder[key][0] in MEANINGS and chance.random() < 0.7:
        holder, key = holder[key], chance.randrange(1, len(holder[key]))
    return holder, key


def give_up(data, bound):
    """Make one bound trivial, so that only the other can catch a change."""
    cells = sum(axes_of(data["statement"]["predicate"]["retina"]).values())
    data["proof"].pop(bound, None)
    data["statement"][bound] = cells if bound == "upper" else 0


def claim(chance, data):
    """Claim one more than a witness proves, and leave the other bound no part in noticing."""
    key, step, other = chance.choice([("lower", 1, "upper"), ("upper", -1, "lower")])
    give_up(data, other)
    data["statement"][key] = integer(data["statement"][key]) + step


def number(chance, data):
    holder, key = pick(chance, data, lambda value: type(value) is int)
    old = holder[key]
    flipped = old ^ 1 << chance.randrange(old.bit_length() + 1)
    holder[key] = chance.choice(
        [old + 1, old - 1, -old, 0, 2 * old, flipped, hex(old), hex(old + 2**64)]
    )


def word(chance, data):
    holder, key = pick(chance, data, lambda value: isinstance(value, str))
    holder[key] = chance.choice(
        next((kin for kin in KIN if holder[key] in kin), None) or names_of(data)
    )


def entry(chance, data):
    holder, key = pick(chance, data, lambda value: isinstance(value, list) and value)
    items = holder[key]
    i, j = (chance.randrange(len(items)) for _ in range(2))
    items[i], items[j] = items[j], items[i]
    items[i : i + 1] = [deepcopy(items[i]) for _ in range(chance.randrange(3))]


def junk(chance, data):
    holder, key = chance.choice(list(places(data)))
    holder[key] = deepcopy(chance.choice(JUNK))
    if chance.random() < 0.3:
        del holder[key]


def graft(chance, data):
    """Replace a part by a copy of another of its type, or by a number at the edge of a limit."""
    holder, key = pick(chance, data, lambda _: True)
    other, at = pick(chance, data, lambda value: type(value) is type(holder[key]))
    edge = hex(
        chance.choice([1, -1]) * 2 ** chance.choice([8, 15, 16, 26, 31, 36, 53, 63, 64, 999])
        - chance.randrange(2)
    )
    holder[key] = (
        edge if type(holder[key]) is int and chance.random() < 0.5 else deepcopy(other[at])
    )


def subformula(chance, data):
    holder, key = formula_place(chance, data)
    new = random_predicates.formula(chance, names_of(data), chance.randint(0, 2))
    holder[key] = chance.choice(
        [new, [chance.choice(list(FOLDS)), holder[key], new], ["not", holder[key]]]
    )


def one_point(chance, data):
    """Change the sign at a single point."""
    predicate = data["statement"]["predicate"]
    here = [
        "and",
        1,
        *(
            ["eq", name, chance.randint(0, size)]
            for name, size in axes_of(predicate["retina"]).items()
        ),
    ]
    key = chance.choice(["formula", "formula", "given"])
    predicate[key] = ["eq", ["not", predicate.get(key, 1)], here]


def resize(chance, data):
    block = holding(chance, data, "name")
    block["size"] = integer(block.get("size", 1)) + chance.choice([-1, 1, 2])


def weighted(chance, data):
    """Drop a point or term with its weight, add one, or scale all weights and nudge one."""
    witness = holding(chance, data, "weights")
    numbers, weights = witness.get("points", witness.get("terms")), witness["weights"]
    i, how = chance.randrange(len(weights)), chance.randrange(3)
    if how == 0:
        del numbers[i], weights[i]
    elif how == 1:
        numbers.append(chance.randrange(16))
        weights.append(chance.choice([-1, 1]))
    else:
        scale = 2 ** chance.choice([1, 7, 31, 53, 61, 62, 63, 64, 200])
        weights[:] = (
            hex(integer(w) * scale + (j == i) * chance.randint(-1, 1))
            for j, w in enumerate(weights)
        )


def regroup(chance, data):
    """Move a name to another class or group."""
    step = holding(chance, data, "classes", "groups")
    lists = step.get("classes") or [group["members"] for group in step["groups"]]
    source = chance.choice(lists)
    chance.choice(lists).append(source.pop(chance.randrange(len(source))))
    if "classes" in step:
        step["classes"] = [names for names in lists if names]
    else:
        step["groups"] = [group for group in step["groups"] if group["members"]]


def prune(chance, data):
    """Make a leaf of a cover's last inner node."""
    step = holding(chance, data, "cuts")
    step["cuts"].pop()
    del step["axes"][-2:]
    step["axes"][max(i for i, axis in enumerate(step["axes"]) if axis != -1)] = -1


def false_merge(chance, data):
    """Claim the bound that would follow if the predicate saw only some totals."""
    names = names_of(data)
    members = chance.sample(names, chance.randint(1, len(names)))
    cells = sum(map(axes_of(data["statement"]["predicate"]["retina"]).get, members))
    roots = chance.sample(range(cells), chance.randint(0, min(2, cells)))
    witness = {"rule": "roots", "sign": chance.choice([-1, 1]), "roots": roots}
    data["proof"] = {
        "upper": [{"rule": "merge", "groups": [{"name": "T", "members": members}]}, witness]
    }
    data["statement"] |= {"lower": 0, "upper": len(roots)}


def path(chance, data):
    """Claim a lower bound along a random curve, or along a line through a restriction."""
    length = chance.randint(1, 4)
    forms = [
        "t",
        "t",
        0,
        1,
        ["add", length, ["mul", -1, "t"]],
        ["mul", "t", "t"],
        ["mul", 2, "t"],
        ["mod", "t", 2],
    ]
    values = deepcopy(chance.choices(forms, k=len(names_of(data))))
    restriction = {
        "rule": "restriction",
        "retina": [{"name": "t", "size": length}],
        "values": values,
    }
    steps = [restriction] * chance.randrange(2)
    data["proof"]["lower"] = [
        *steps,
        {"rule": "curve", "coordinates": ["t"] if steps else values, "length": length},
    ]
    data["statement"]["lower"] = chance.randint(1, length)


def at_a_glance(chance, data):
    """Claim a low order from the formula's gates alone."""
    steps = [{"rule": "simplify"}] * chance.randrange(2)
    data["proof"] = {"upper": [*steps, {"rule": "gates", "lemmas": []}]}
    data["statement"] |= {"lower": 0, "upper": chance.randint(0, 3)}


def rename(chance, data):
    """Put one name for another everywhere, so that parts which stay in place now share a cell."""
    old, new = chance.sample(names_of(data), 2)
    for holder, key in list(places(data)):
        if isinstance(holder, list) and holder[key] == old:
            holder[key] = new


def overstate(chance, data):
    """Claim more of a lemma or an outer function, and of the whole."""
    step = holding(chance, data, "order")
    step["order"] = integer(step["order"]) + chance.choice([-1, 1])
    claim(chance, data)


def misplace(chance, data):
    source, target = side(chance, data), side(chance, data)
    target.insert(chance.randint(0, len(target)), deepcopy(chance.choice(source)))
    if chance.random() < 0.5:
        del target[chance.randrange(len(target))]


ALTERATIONS = {
    claim: 4,
    number: 4,
    word: 3,
    entry: 2,
    junk: 1,
    graft: 1,
    subformula: 3,
    one_point: 2,
    resize: 2,
    weighted: 4,
    regroup: 4,
    prune: 4,
    false_merge: 0.5,
    path: 1,
    at_a_glance: 1,
    rename: 1,
    overstate: 2,
    misplace: 1,
}
