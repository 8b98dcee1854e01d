"""A file's predicates, by its suffix."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from certificates.errors import InputError, brief
from symbolic.language.text import Sizes, promised
from symbolic.language.text import read as read_text
from symbolic.readers.files import Outputs, chosen_outputs, file_text
from symbolic.readers.plain import predicate_text

# The module symbolic.readers.NAME defines read(text, wanted).
READERS = {
    ".pla": "pla",
    ".truth": "truth",
    ".cnf": "cnf",
    ".dimacs": "cnf",
    ".csv": "truth_sheets",
    ".tsv": "truth_sheets",
}
PLAIN = (".txt", ".hex")


def read_file(
    path: Path, sizes: Sizes = "", given: str = "", wanted: Sequence[str] = ()
) -> Outputs:
    """The wanted outputs, in the file's order."""
    suffix = path.suffix.lower()
    if path.is_dir():
        raise InputError("expected a file, found a folder")
    if path.exists() and suffix not in (*READERS, *PLAIN):
        raise InputError(
            f"expected a file that ends in {', '.join([*READERS, *PLAIN])}, found {brief(suffix)}"
        )
    text = file_text(path)
    if suffix in PLAIN:
        chosen_outputs(["y0"], wanted)
        return [("", read_text(predicate_text(text, suffix == ".hex"), sizes, given))]
    if sizes:
        raise InputError(f"sizes belong to formulas: each input of a {suffix} file is one cell")
    outputs: Outputs = import_module(f"symbolic.readers.{READERS[suffix]}").read(text, wanted)
    return [(name, promised(predicate, given)) for name, predicate in outputs]
