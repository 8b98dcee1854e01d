"""The checker of margins and verdicts: each test breaks one condition. Oracles judge mutants."""

import random
import re
import tracemalloc
from dataclasses import replace
from fractions import Fraction

import pytest

from certificates.checker import Certificate, verify
from certificates.costs.separability import BATCH
from certificates.errors import InputError, Rejected
from certificates.meaning.wording import abridge, number_text
from certificates.separability import (
    Balance,
    Data,
    Margin,
    Proof,
    Separator,
    Statement,
    Verdict,
    Witness,
)

AND = Data(("x", "y"), ("no", "yes"), 1, ((0, 1, 0, 1), (0, 0, 1, 1)), (0, 0, 0, 1))
XOR = replace(AND, labels=(0, 1, 1, 0))
LINE = Data(("x",), ("a", "b", "c"), 2, ((-2, 0, 2),), (0, 1, 2))
ZERO = Fraction(0)

# The margin of AND is 1/sqrt(17), and its geometric margin 1/sqrt(8).
PLAIN = (
    AND,
    Margin((0, 1), Fraction("0.2425"), Fraction("0.2426")),
    Witness((1, 2, 3), (1, 1, 0), (5, 5, 7), ((-3, 2, 2),)),
)
GEOMETRIC = (
    AND,
    Margin((0, 1), Fraction("0.35"), Fraction("0.36"), True),
    replace(PLAIN[2], multipliers=(1, 1, 2)),
)
HULLS = XOR, Margin((0, 1), ZERO, ZERO), Witness((0, 1, 2, 3), (1, 0, 0, 1), (1, 1, 1, 1))
MACHINE = (
    LINE,
    Margin((0, 1, 2), Fraction("0.3"), Fraction("1.42")),
    Witness((1,), (0,), (1,), ((0, -2), (1, 0), (0, 2))),
)


def checked(case, margin=None, witness=None, **data):
    statement = Statement(replace(case[0], **data), (replace(case[1], **margin or {}),))
    return verify(Certificate(statement, Proof((replace(case[2], **witness or {}),)))).text


def test_statements():
    assert checked(PLAIN).endswith(
        "no and yes are linearly separable, with margin 0.2425 to 0.2426 and at most 51 updates"
    )
    assert checked(GEOMETRIC).endswith("no and yes have geometric margin 0.35 to 0.36")
    assert checked(HULLS).endswith("no and yes are not linearly separable")
    assert checked(MACHINE).endswith(
        "separable by a linear machine, with margin 0.3 to 1.42 and at most 44 updates"
    )
    assert checked(PLAIN, {"lower": ZERO, "upper": Fraction(1, 3)}).endswith(
        "no and yes have margin 0 to 1/3"
    )
    assert checked(HULLS) != checked(HULLS, denominator=2)


@pytest.mark.parametrize(
    ("case", "changes", "reason"),
    [
        (PLAIN, {"margin": {"lower": Fraction("0.24254")}}, "do not reach the lower bound 0.24254"),
        (PLAIN, {"margin": {"upper": Fraction("0.24253")}}, "do not reach the upper bound 0.24253"),
        (PLAIN, {"margin": {"lower": Fraction(-1, 10)}}, "0 <= lower <= upper"),
        (PLAIN, {"margin": {"lower": ZERO, "upper": Fraction(-1)}}, "0 <= lower <= upper"),
        (PLAIN, {"margin": {"classes": (1, 0)}}, "do not put row"),
        *(
            (PLAIN, {"margin": {"classes": c}}, "distinct classes")
            for c in [(), (0,), (0, 0), (0, 1, 1), (0, 2), (0, -1)]
        ),
        (MACHINE, {"margin": {"geometric": True}}, "a geometric margin is between two"),
        (PLAIN, {"witness": {"weights": ()}}, "do not reach the lower bound"),
        (PLAIN, {"witness": {"weights": ((-3, 2),)}}, "1 vectors of 3 weights"),
        (PLAIN, {"witness": {"weights": ((-3, 2, 2),) * 2}}, "1 vectors of 3 weights"),
        (PLAIN, {"witness": {"weights": ((0, 0, 0),)}}, "row 0 in its class"),
        (PLAIN, {"witness": {"weights": ((-3, 3, 2),)}}, "row 1 in its class"),
        (PLAIN, {"witness": {"weights": ((-4, 2, 2),)}}, "row 3 in its class"),
        (PLAIN, {"labels": (0, 1, 0, 1)}, "row 1 in its class"),
        (PLAIN, {"denominator": 2}, "row 3 in its class"),
        (MACHINE, {"witness": {"weights": ((0, -2), (1, 0), (2, 2))}}, "row 1 in its class"),
        (MACHINE, {"witness": {"weights": ((0, -2), (1, 0), (0, 1))}}, "row 2 in its class"),
        (MACHINE, {"margin": {"upper": Fraction("1.41")}}, "upper bound"),
        (GEOMETRIC, {"margin": {"geometric": False}}, "lower bound"),
        (GEOMETRIC, {"witness": {"multipliers": (5, 5, 7)}}, "different sums"),
        (HULLS, {"witness": {"rows": (), "rivals": (), "multipliers": ()}}, "at least one"),
        (HULLS, {"witness": {"rivals": (1, 0, 0)}}, "as many rows"),
        (HULLS, {"witness": {"multipliers": (1, 1, 1)}}, "as many rows"),
        (HULLS, {"witness": {"multipliers": (1, 1, 1, 2)}}, "upper bound 0"),
        (HULLS, {"witness": {"multipliers": (0, 0, 0, 0)}}, "not positive"),
        (
            HULLS,
            {
                "labels": AND.labels,
                "witness": {"rivals": (1, 1, 1, 0), "multipliers": (-1, 1, 1, 1)},
            },
            "not positive",
        ),
        (HULLS, {"witness": {"rows": (0, 1, 2, -1)}}, "row -1 is in none"),
        (HULLS, {"witness": {"rows": (0, 1, 2, 4)}}, "row 4 is in none"),
        (HULLS, {"witness": {"rivals": (0, 1, 1, 0)}}, "class 0 is no rival of row 0"),
        (
            MACHINE,
            {"margin": {"classes": (0, 2), "lower": ZERO}, "witness": {"weights": ()}},
            "row 1 is in none",
        ),
        (
            MACHINE,
            {"margin": {"classes": (1, 2), "lower": ZERO}, "witness": {"weights": ()}},
            "class 0 is no rival",
        ),
    ],
)
def test_broken_proofs(case, changes, reason):
    with pytest.raises(Rejected, match=reason):
        checked(case, **changes)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"features": ("x", "x")}, "distinct printable"),
        ({"features": (), "columns": ()}, "distinct printable"),
        ({"classes": ("no", "\n")}, "distinct printable"),
        ({"classes": ("no", "")}, "distinct printable"),
        ({"columns": AND.columns[:1]}, "2 columns of 4"),
        ({"columns": ((0, 1, 0), (0, 0, 1))}, "2 columns of 4"),
        ({"columns": ((0, 1, 0, 1, 0), (0, 0, 1, 1))}, "2 columns of 4"),
        ({"columns": ((0, 1, 0, 2**5000), (0, 0, 1, 1))}, "bits in a number"),
        ({"labels": (0, 0, 0, 0)}, "every label from 0 to 1,"),
        ({"labels": (0, 0, -1, 1)}, "every label"),
        ({"denominator": 0}, "positive denominator"),
        ({"columns": ((0, 1, 0, -(2**5000)), (0, 0, 1, 1))}, "bits in a number"),
        ({"classes": tuple(map(str, range(65)))}, "classes: 65"),
        ({"features": ("x",) * 4096, "labels": (0, 1) * 2048}, "numbers in the data"),
        ({"margin": {"upper": Fraction(2**9000)}}, "bits in a bound"),
        ({"witness": {"multipliers": (1, 1, 2**70000)}}, "bits in a weight or multiplier"),
        ({"witness": {"weights": ((1, 1, 2**70000),)}}, "bits in a weight or multiplier"),
    ],
)
def test_malformed_statements(changes, reason):
    with pytest.raises(InputError, match=reason):
        checked(PLAIN, **changes)


def test_every_margin_needs_a_witness_and_is_checked():
    data, margin, witness = PLAIN
    wrong = replace(margin, lower=margin.upper)
    for margins, count, reason in [
        ((), 0, "a witness each"),
        ((margin,) * 2, 1, "a witness each"),
        ((margin,), 2, "a witness each"),
        ((margin, wrong), 2, "margin 2"),
    ]:
        with pytest.raises(Rejected, match=reason):
            verify(Certificate(Statement(data, margins), Proof((witness,) * count)))


def test_a_small_file_cannot_ask_for_long_work():
    data = Data(("x",), ("a", "b"), 1, ((0, 1) * 50_000,), (0, 1) * 50_000)
    margins, witnesses = (
        (Margin((0, 1), ZERO, Fraction(9)),) * 4000,
        (Witness((0,), (1,), (1,), ((-1, 2),)),) * 4000,
    )
    with pytest.raises(InputError, match="work to check the margins"):
        verify(Certificate(Statement(data, margins), Proof(witnesses)))


@pytest.mark.parametrize("size", [2**53, 2**63, 10**1000], ids=["2^53", "2^63", "10^1000"])
def test_a_gap_of_one_beside_large_numbers(size):
    data = Data(("x",), ("a", "b"), 1, ((size, size + 1),), (0, 1))
    margin = Margin((0, 1), Fraction(1, 2), Fraction(1, 2), True)
    case = data, margin, Witness((0, 1), (1, 0), (1, 1), ((-2 * size - 1, 2),))
    assert checked(case).endswith("geometric margin 0.5")
    with pytest.raises(Rejected, match="row 0 in its class"):
        checked(case, witness={"weights": ((-2 * size, 2),)})
    with pytest.raises(Rejected, match="upper bound 0"):
        checked(case, {"lower": ZERO, "upper": ZERO, "geometric": False})


def oracle(data, margin, witness):
    """Spells out each lead as one long vector."""
    classes = margin.classes

    def lead(row, rival):
        point = [1, *(Fraction(column[row], data.denominator) for column in data.columns)]
        blocks = classes if len(classes) > 2 else classes[1:]
        return [x * ((c == data.labels[row]) - (c == rival)) for c in blocks for x in point]

    legal = [
        (row, rival) for row, own in enumerate(data.labels) for rival in classes if rival != own
    ]
    used = list(zip(witness.rows, witness.rivals, strict=True))
    if not set(used) <= set(legal) or min(witness.multipliers) <= 0:
        return False
    shares = [Fraction(m, sum(witness.multipliers)) for m in witness.multipliers]
    mean = [
        sum(map(Fraction.__mul__, shares, entries))
        for entries in zip(*(lead(*pair) for pair in used), strict=True)
    ]
    if sum(x * x for x in mean) > margin.upper**2 or (margin.geometric and mean[0]):
        return False
    weights = [weight for vector in witness.weights for weight in vector]
    if not weights:
        return margin.lower == 0
    least = min(sum(w * x for w, x in zip(weights, lead(*pair), strict=True)) for pair in legal)
    return least > 0 and least**2 >= margin.lower**2 * sum(
        w * w for w in weights[margin.geometric :]
    )


def test_mutants_are_judged_as_the_oracle_judges_them():
    generator, verdicts = random.Random(0), []

    def nudged(value):
        if isinstance(value, tuple):
            return tuple(map(nudged, value))
        return value + generator.choice([0] * 20 + [1, -1])

    for _ in range(1500):
        data, margin, witness = generator.choice([PLAIN, GEOMETRIC, HULLS, MACHINE])
        slack = generator.choice([1, 1, 2])
        margin = replace(margin, lower=margin.lower / slack, upper=margin.upper * slack)
        case = (
            replace(data, columns=nudged(data.columns)),
            margin,
            Witness(*nudged(tuple(vars(witness).values()))),
        )
        try:
            verdicts.append(bool(checked(case)))
        except Rejected:
            verdicts.append(False)
        assert verdicts[-1] == oracle(*case), case
    assert 300 < sum(verdicts) < 1200


def test_long_scores_are_held_a_few_at_a_time():
    data = Data(("x",), ("a", "b"), 1, ((0, *[1] * 20_000),), (0, *[1] * 20_000))
    case = data, Margin((0, 1), ZERO, Fraction(9)), Witness((0,), (1,), (1,), ((-1, 2**65000),))
    tracemalloc.start()
    try:
        checked(case)
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20  # All at once they take 350 MB.
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("row", [1, BATCH, BATCH + 1, 2 * BATCH + 1, 2 * BATCH + 2])
def test_no_row_falls_between_two_batches(row):
    column = tuple(int(i not in (0, row)) for i in range(2 * BATCH + 3))
    data = Data(("x",), ("a", "b"), 1, (column,), (0, *[1] * (2 * BATCH + 2)))
    with pytest.raises(Rejected, match=f"row {row} in its class"):
        checked((data, Margin((0, 1), ZERO, Fraction(9)), Witness((0,), (1,), (1,), ((-1, 2),))))


def test_a_long_name_is_abridged_before_each_margin_repeats_it():
    assert checked(HULLS, classes=("n" * 300, "yes")).endswith(
        f"{abridge('n' * 300)} and yes are not linearly separable"
    )


def test_the_farthest_row_bounds_the_updates():
    data = Data(("x",), ("a", "b"), 1, ((-1, 1, 7),), (0, 1, 1))
    case = (
        data,
        Margin((0, 1), Fraction(1), Fraction(1)),
        Witness((0, 1), (1, 0), (1, 1), ((0, 1),)),
    )
    assert checked(case).endswith("with margin 1 and at most 50 updates")


def test_the_least_lead_within_a_class_bounds_the_margin():
    data = Data(("x",), ("a", "b"), 1, ((-7, 1, 7),), (0, 1, 1))
    case = data, Margin((0, 1), Fraction(2), Fraction(9)), Witness((0,), (1,), (1,), ((0, 1),))
    with pytest.raises(Rejected, match="do not reach the lower bound 2"):
        checked(case)


def test_long_numbers_and_statements():
    assert number_text(Fraction(10**30 - 1, 10**30)) == "0." + "9" * 30
    assert number_text(Fraction(10**31 - 1, 10**31)) == f"{10**31 - 1}/{10**31}"
    data, margin, witness = HULLS
    text = verify(Certificate(Statement(data, (margin,) * 30), Proof((witness,) * 30))).text
    facts = abridge("; ".join(["no and yes are not linearly separable"] * 30), 800)
    assert re.fullmatch(rf"in 4 rows of x, y \[sha256 [0-9a-f]{{32}}\]: {re.escape(facts)}", text)


# Each has rows 1 and 2 at one point, in different classes.
TOUCHING = Data(("x",), ("a", "b"), 1, ((0, 1, 1, 2),), (0, 0, 1, 1))
CROSSING = Data(("x",), ("a", "b"), 1, ((0, 1, 1, 2, 0),), (1, 0, 1, 1, 1))
THREE = Data(("x",), ("a", "b", "c"), 1, ((0, 1, 1, 2, 1),), (0, 1, 2, 0, 0))


def judged(data, separation, grounds, classes=None, upper=ZERO):
    every = tuple(range(len(data.classes)))
    margin = Margin(every, ZERO, upper)
    witness = Witness((1, 2), (data.labels[2], data.labels[1]), (1, 1))
    if upper:
        witness = Witness((0,), (1 - data.labels[0],), (1,))
    verdict = Verdict(every if classes is None else classes, separation)
    statement = Statement(data, (margin,), (verdict,))
    return verify(Certificate(statement, Proof((witness,), (grounds,)))).text


def separator(*weights):
    return Separator((weights,))


def test_verdicts():
    assert judged(AND, "complete", separator(-3, 2, 2), upper=Fraction(9)).endswith(
        "; no and yes are completely separated"
    )
    assert judged(TOUCHING, "weak", separator(-1, 1)).endswith(
        "a and b are not linearly separable; a and b are only weakly separated"
    )
    assert judged(CROSSING, "overlap", Balance(1, (1, 3), (1, 0), (4, 1))).endswith("b overlap")
    assert judged(XOR, "overlap", Balance(1), upper=Fraction(9)).endswith("yes overlap")
    three = judged(THREE, "overlap", Balance(1, (1, 2), (0, 0), (2, 2)))
    assert three.endswith("a, b and c overlap")


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ((TOUCHING, "complete", separator(-1, 1)), "do not put row 1 in its class"),
        ((TOUCHING, "complete", Separator(())), "1 vectors of 2 weights"),
        ((TOUCHING, "weak", Separator(())), "1 vectors of 2 weights"),
        ((TOUCHING, "weak", separator(0, 0)), "every row a tie"),
        ((TOUCHING, "weak", separator(1, -1)), "row 0 in another class"),
        ((TOUCHING, "weak", separator(-(2**70) + 1, 2**70)), "row 1 in another class"),
        ((TOUCHING, "weak", separator(-(2**70) - 1, 2**70)), "row 2 in another class"),
        ((CROSSING, "weak", separator(-1, 1)), "row 0 in another class"),
        ((THREE, "weak", Separator(((1, 1),) * 3)), "every row a tie"),
        ((THREE, "weak", Separator(((0, 0), (1, 0), (0, 0)))), "row 0 in another class"),
        ((AND, "weak", separator(-3, 2, 2), None, Fraction(9)), "no margin of 0"),
        ((THREE, "weak", separator(-1, 1), (0, 1)), "no margin of 0"),
        ((TOUCHING, "overlap", Balance(0, (1, 2), (1, 0), (1, 1))), "base 0 is not positive"),
        ((XOR, "overlap", Balance(-1), None, Fraction(9)), "base -1 is not positive"),
        ((TOUCHING, "overlap", Balance(1, (1, 2), (1, 0), (1, 1))), "do not add up to zero"),
        ((TOUCHING, "overlap", Balance(1, (0, 3), (1, 0), (-1, -1))), "multiplier -1"),
        ((CROSSING, "overlap", Balance(1, (1, 3), (1, 0), (2, 0))), "multiplier 0"),
        ((CROSSING, "overlap", Balance(1, (1,), (1,), (3,))), "do not add up to zero"),
        ((CROSSING, "overlap", Balance(2, (1, 3), (1, 0), (4, 1))), "do not add up to zero"),
        ((CROSSING, "overlap", Balance(1, (1, 3), (1,), (4, 1))), "as many rows"),
        ((CROSSING, "overlap", Balance(1, (1, 5), (1, 0), (4, 1))), "row 5 is in none"),
        ((THREE, "overlap", Balance(1, (1, 2), (0, 1), (2, 2))), "do not add up to zero"),
        ((TOUCHING, "overlap", separator(-1, 1)), "overlap with a balance"),
        ((XOR, "complete", Balance(1), None, Fraction(9)), "with a separator"),
        ((CROSSING, "weak", Balance(1, (1, 3), (1, 0), (4, 1))), "with a separator"),
        ((TOUCHING, "strong", separator(-1, 1)), "expected complete or weak"),
        *(
            ((TOUCHING, "overlap", Balance(1), classes), "a verdict is about two or more")
            for classes in [(), (0,), (0, 0), (0, 2), (0, -1)]
        ),
    ],
)
def test_broken_verdicts(case, reason):
    with pytest.raises(Rejected, match=reason):
        judged(*case)


def test_every_verdict_needs_grounds_and_is_checked():
    data, margin, witness = HULLS
    overlap, complete = Verdict((0, 1), "overlap"), Verdict((0, 1), "complete")
    for verdicts, count, reason in [
        ((overlap,), 0, "grounds for each"),
        ((), 1, "grounds for each"),
        ((overlap, complete), 2, "verdict 2"),
    ]:
        proof = Proof((witness,), (Balance(1),) * count)
        with pytest.raises(Rejected, match=reason):
            verify(Certificate(Statement(data, (margin,), verdicts), proof))


@pytest.mark.parametrize(
    ("separation", "grounds"), [("overlap", Balance(1)), ("complete", separator(-1, 2))]
)
def test_verdicts_cannot_ask_for_long_work(separation, grounds):
    data = Data(("x",), ("a", "b"), 1, ((0, 1) * 50_000,), (0, 1) * 50_000)
    verdicts = (Verdict((0, 1), separation),) * 4000
    statement = Statement(data, (Margin((0, 1), ZERO, Fraction(9)),), verdicts)
    with pytest.raises(InputError, match="work to check"):
        verify(Certificate(statement, Proof((Witness((0,), (1,), (1,)),), (grounds,) * 4000)))


def test_accepted_verdicts_on_a_line_are_true():
    """On a line, the ends of the two classes decide."""
    generator, accepted = random.Random(0), set()
    for _ in range(1500):
        xs = (generator.randrange(3), 1, 1, generator.randrange(3))
        labels = (generator.randrange(2), 0, 1, generator.randrange(2))
        a, b = ([x for x, own in zip(xs, labels, strict=True) if own == c] for c in (0, 1))
        weak = len(set(xs)) > 1 and (max(a) <= min(b) or max(b) <= min(a))
        row = generator.randrange(4)
        weights = separator(generator.randint(-1, 1), generator.randint(-1, 1))
        extra = Balance(generator.randrange(2), (row,), (1 - labels[row],), (2,))
        claim = generator.choice([("complete", weights), ("weak", weights), ("overlap", extra)])
        try:
            judged(Data(("x",), ("a", "b"), 1, (xs,), labels), *claim)
        except Rejected:
            continue
        assert claim[0] == ("weak" if weak else "overlap"), (xs, labels, claim)
        accepted.add(claim[0])
    assert accepted == {"weak", "overlap"}
