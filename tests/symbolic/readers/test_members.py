"""Tables of members, and rules on their columns."""

import pytest

from certificates.errors import InputError
from symbolic.language.text import read
from symbolic.readers.members import read_members

CLEAN = "member,votes,people\nA,4,1200000\nB,3,2500000\nC,2,300000\nD,1,1000000\nE,1,5000\n"
RULE = "votes >= 6 and members >= 2 and people > 50%"
VOTES, PEOPLE = "4*A + 3*B + 2*C + D + E", "1200*A + 2500*B + 300*C + 1000*D + 5*E"
MEANT = f"{VOTES} >= 6 and A + B + C + D + E >= 2 and 2*({PEOPLE}) > 5005"


@pytest.fixture
def members(tmp_path):
    def reading(text, rule):
        (tmp_path / "council.csv").write_text(text, encoding="utf-8")
        return read_members(tmp_path / "council.csv", rule)

    return reading


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffThe council\n\n" + CLEAN.replace(",", ";"),
        CLEAN + "Total,11,5005000\n",
        CLEAN.replace("votes,people", "Votes,PEOPLE").replace("member", "members"),
        "member;votes;people\nA;4;1.200.000\nB;3;2.500.000\nC;2;300.000\nD;1;1.000.000\nE;1;5.000",
        "member;votes;people\nA;4;1,2\nB;3;2,5\nC;2;0,3\nD;1;1\nE;1;0,005\n",
        'member,votes,people\nA,4,"1,200,000"\nB,3,2500000\nC,2,300000\nD,1,1e6\nE,1,"5,000"\n',
        "id,member,votes,people\n1,A,4,1200\n2,B,3,2500\n3,C,2,300\n4,D,1,1000\n5,E,1,5\n",
    ],
)
def test_a_table_as_it_is_saved(text, members):
    predicate = members(text, RULE)
    assert list(predicate.axes) == list("ABCDE")
    assert predicate.table.tolist() == read(MEANT).table.tolist()


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        ("votes > 50%", f"{VOTES} >= 6"),
        ("votes ≥ 2/3 of all", f"{VOTES} >= 8"),
        ("votes > 5.5", f"{VOTES} >= 6"),
        ("votes < 5.5", f"{VOTES} <= 5"),
        ("votes <= 5.5", f"{VOTES} <= 5"),
        ("'votes' >= 5 AND (A or not E)", f"{VOTES} >= 5 and (A or not E)"),
        ("votes >= 9 and A or members >= 4", f"{VOTES} >= 9 and A or A + B + C + D + E >= 4"),
    ],
)
def test_rules(rule, meant, members):
    assert members(CLEAN, rule).table.tolist() == read(meant).table.tolist()


def test_a_column_of_percentages_is_its_own_unit(members):
    predicate = members("name,my share\nA,30%\nB,25.5%\nC,10%", "my share > 50%")
    assert predicate.table.tolist() == read("A and B or 0*C > 1").table.tolist()


@pytest.mark.parametrize(
    ("text", "rule", "message"),
    [
        (CLEAN, "seats >= 3", "no column 'seats'"),
        (CLEAN, "member >= 3", "line 2, column 'member': expected a number"),
        (CLEAN, "votes >= 2/3", "share of the column or an amount"),
        (CLEAN, "votes >= 3 and F", "'F' is no member"),
        (CLEAN, "votes", "'votes' is no member"),
        (CLEAN, "2*votes >= 3", "expected columns compared"),
        (CLEAN, "votes >= 3 + 1", "expected columns compared"),
        (CLEAN, "people - votes >= 3", "expected columns compared"),
        (CLEAN, "people >= 1,000", "expected columns compared"),
        (CLEAN, "people >= 1 000", "expected columns compared"),
        (CLEAN, "people >= 1e6", "expected columns compared"),
        (CLEAN, "", "expected columns compared"),
        (CLEAN + "A,1,1\n", RULE, "two members are named 'A'"),
        (CLEAN + "Union,11,5005000\n", RULE, "line 7 is the sum of the rows above"),
        (CLEAN + ",1,1\n", RULE, "has no name"),
        (CLEAN.replace("300000", "n/a"), RULE, "line 4, column 'people': expected a number"),
        ('member,votes\nA,"1,200"\nB,800\n', "votes > 50%", "decimal mark or a thousands mark"),
        ("A,4\nB,3\n", "members >= 1", "expected a header"),
    ],
)
def test_what_is_unclear_is_refused(text, rule, message, members):
    with pytest.raises(InputError, match=message):
        members(text, rule)
