"""Coverage-guided fuzzing with Atheris. Anything but an answer, Rejected or InputError is a fault.

    python -m tests.hunts.fuzzing certificates|formulas|files SECONDS FOLDER

The folder keeps the corpus, and one input for each distinct fault.
"""

import json
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random

import atheris

from tests.paths import STORED

with atheris.instrument_imports(include=["certificates", "symbolic"]):
    from certificates import checker, limits
    from certificates.errors import InputError, Rejected
    from certificates.meaning.wording import predicate_text
    from symbolic.language.text import read
    from symbolic.readers import datasets, formats

    for module in [f"certificates.{kind}" for kind in checker.KINDS]:
        import_module(module)
    for reader in [*formats.READERS.values(), "markdown", "data.weka"]:
        import_module(f"symbolic.readers.{reader}")

from tests import second_checker
from tests.hunts import alterations

FORMULAS = [
    "x ^ y and not z\0\0x or y",
    "a > c and 1 <= b < 3 if a % 2 else -b ** 2 // 3 in (1, -2)\0a=3,b=2*2,c=3\0a != b",
    "connected(X) | ~X[0,1] & holes(X) == euler(X) + components(X)\0X=3x2",
    'max(a, abs(b - 0x2)) << 1 >= sum([a, "b c"]) >> any(a, True) or all(b) not in {0}\0b=2',
    "table(0xe8, a, b, xor(c, d)) + holes(2, a, 1, 0, b)",
    "[12; 4,4,4.5,2,1/2,1]\0\0x0",
    "0xe8",
    "0b0110",
    "one_in_a_box(2, 3)\0\0t1 > 0",
    "connectedness(2, 2)",
]
FILES = [
    (".pla", ".i 3\n.o 2\n.ilb a b c\n.ob s t\n.type fr\n.p 3\n01- 10\n1-0 0-\n111 ~1\n.e\n"),
    (".pla", "# c\n.i 2\n.o 1\n.phase 0\n.type fdr\n01|1\n10 -\n.end\n"),
    (".truth", "11101000\n0110-110\n"),
    (".cnf", "c ind 1 2 0\np cnf 3 2\n1 -2 0\n2 3\n0\n%\n0\n"),
    (".csv", 'a,b,"out"\n0,0,0\n0,1,TRUE\n1,-,1\n'),
    (".tsv", "0\t0\t-1\n0\t1\t1\n"),
    (".csv", "m,ab,,s,c,note\n0,00,,0,0,\n1,01,,1,0,one\n2,10,,1,0,\n3,11,,0,d,\n"),
    (".md", "Text\n\n| a | f |\n|---|:-:|\n| T | F |\n| F | **T** |\n"),
    (
        ".blif",
        ".model m\n.inputs a \\\n b\n.outputs f g\n.names a b f\n1- 1\n01 1\n.names g\n.end\n",
    ),
    (".bench", "INPUT(a)\nINPUT(b)\nOUTPUT(f)\nf = NAND(a, g)\ng = LUT 0x6 (a, b)\n"),
    (".aag", "aag 3 2 0 1 1\n2\n4\n7\n6 2 5\ni0 a\no0 f\nc\n"),
    (".aig", "aig 3 2 0 1 1\n7\n\x01\x03i0 a\n"),
    (".arff", "@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n1,a\n{0 2,1 b}\n?,a\n"),
    (".data", "+1 1:0.5 3:1\n-1 qid:1 2:-1 # row\n"),
    (".data", ",n,sky,y\n0,1,sun,a\n1,2,fog,a\n0,3,?,b\n1,4,sun,b\n"),
    (".txt", "a b | f\n~~~~~~~\n0 - | 1\n1 0 | 0\n"),
    (".txt", "# comment\nx and\n y\n"),
    (".hex", "e8\n"),
    (".data", 'x,y,class\n0,"1,000.5",no\n1e-3,-2,yes\n3,true,yes\n'),
    (".data", "sep=;\nid;y;class\n1;0,5;1\n1;1.200,5;-1\n"),
]
SUFFIXES = list(dict(FILES))
BLIND = [
    alterations.number,
    alterations.number,
    alterations.entry,
    alterations.junk,
    alterations.graft,
]


def certificate(data, _):
    if checker.verify_text(data).certificate.kind in ("order", "agreement"):
        with suppress(second_checker.TooLarge):
            second_checker.check(data)


def formula(data, _):
    predicate = read(*data.decode(errors="replace").split("\0", 2))
    predicate_text(predicate)
    predicate.at(predicate.box.points([0]))


def file(data, folder):
    path = folder / f"input{SUFFIXES[sum(data[:1]) % len(SUFFIXES)]}"
    path.write_bytes(data[1:])
    if path.suffix in formats.DATA_SETS:
        datasets.read_dataset(path, datasets.Selection(drop_incomplete=len(data) % 2 == 1))
    else:
        formats.read_file(path)


def mutated_json(data, most, seed):
    """Mostly change a value, since few changes of bytes leave JSON well formed."""
    chance = Random(seed)
    if chance.random() < 0.8:
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            value = json.loads(data)
            chance.choice(BLIND)(chance, value)
            return json.dumps(value).encode()[:most]
    return atheris.Mutate(data, most)


TARGETS = {
    "certificates": (certificate, [p.read_bytes() for p in STORED.glob("*.json")]),
    "formulas": (formula, [text.encode() for text in FORMULAS]),
    "files": (file, [bytes([SUFFIXES.index(suffix)]) + text.encode() for suffix, text in FILES]),
}


def main(name, seconds, folder):
    (target, seeds), folder = TARGETS[name], Path(folder) / name
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed{number}").write_bytes(seed)
    # Allowed work stays brief, so a timeout shows work that nothing limits.
    limits.WORK, limits.POINTS = 2**26, 2**20

    def attempt(data):
        try:
            target(data, folder)
        except (InputError, Rejected):
            pass
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if not (path := folder / f"fault-{Path(place.filename).stem}-{place.lineno}").exists():
                path.write_bytes(data)
                print(f"FAULT {path}\n{traceback.format_exc()}", flush=True)

    flags = [
        f"-max_total_time={seconds}",
        "-timeout=20",
        "-max_len=4096",
        f"-artifact_prefix={folder}/",
        str(corpus),
    ]
    if target is certificate:
        # Under Atheris this target's memory grows with each input, and reaches 2 GB by 370,000.
        atheris.Setup([sys.argv[0], "-runs=250000", *flags], attempt, custom_mutator=mutated_json)
    else:
        atheris.Setup([sys.argv[0], *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
