import pytest

from certificates.errors import brief


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2**200 - 1, str(2**200 - 1)),
        (2**200, "(a number of 201 bits)"),
        (-(10**5000), "-(a number of 16610 bits)"),
        ([1, 2], "a list of 2"),
        ({"a": 1}, "an object"),
        ("a" * 68, f"'{'a' * 68}'"),
        ("a" * 69, f"'{'a' * 66}..."),
    ],
    ids=range(7),
)
def test_values_in_messages(value, text):
    assert brief(value) == text
