"""Small files for the tests of saving and regression."""

from pathlib import Path

XOR, AND, OR = "0110", "0001", "0111"


def adder(path="half.pla", total=XOR, carry=AND):
    rows = [f"{i:02b} {total[i]}{carry[i]}" for i in range(4)]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join([".i 2", ".o 2", ".ob sum carry", *rows, ".e", ""]))
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.json")}
