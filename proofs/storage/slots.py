"""Saving certificates: find each question's slot before the search, and fill it afterwards."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

from certificates import checker
from certificates.checker import Certificate, Verified
from certificates.codec import decode
from certificates.errors import InputError, Rejected
from proofs.storage import files, names
from proofs.storage.combining import COMBINERS, combined
from proofs.storage.files import FORCE, Place, Target
from proofs.storage.kinds import CERTIFICATE
from proofs.storage.names import Asked
from proofs.storage.subjects import IMPROVED_FIELDS, bounds, implies, subject
from proofs.storage.theorems import furthest


@dataclass(frozen=True)
class Slot:
    """Where one question's certificate goes."""

    file: Target
    options: tuple[str, ...] = ()  # the names of those that the user chose
    named_by_user: bool = False  # Then the file may hold the answer to another question.
    old_names: tuple[Path, ...] = ()  # where the first release may have left the answer

    @property
    def path(self) -> Path:
        return self.file.path


@dataclass(frozen=True)
class Saved:
    """What the file now holds, and the files under old names that were set aside."""

    verified: Verified
    set_aside: tuple[Path, ...] = ()


def slots(out: Place, questions: Sequence[Asked], force: bool = False) -> list[Slot]:
    """`out` is a folder or, for one question, a file."""
    if len(questions) == 1 and not files.names_folder(out):
        return [file_slot(out, questions[0], force)]
    folder = files.folder(out)
    by_stem = names.first_release_files(folder)
    return [
        replace(
            folder_slot(folder, names.file_name(asked, folder), force),
            options=tuple(asked.options),
            old_names=names.first_release_names(asked, by_stem),
        )
        for asked in questions
    ]


def slot(out: Place, asked: Asked, force: bool = False) -> Slot:
    return slots(out, [asked], force)[0]


def folder_slot(folder: Path, name: str, force: bool = False) -> Slot:
    """The name belongs to one question alone."""
    file = Target(folder / name, CERTIFICATE, force)
    files.require_replaceable(file)
    return Slot(file)


def file_slot(out: Place, asked: Asked, force: bool) -> Slot:
    inputs = [asked.source] if isinstance(asked.source, Path) else []
    file = files.target(out, CERTIFICATE, inputs, force)
    if not force and files.has_content(file.path):
        held = stated(file.path)
        if held is None:
            raise InputError(f"{file.path} is damaged, or from a later release: {FORCE}")
        if held.kind != asked.kind:
            raise InputError(f"{file.path} holds a certificate of the kind {held.kind}: {FORCE}")
    return Slot(file, tuple(asked.options), named_by_user=True)


def require_same_question(place: Slot, answer: Certificate) -> None:
    """Refuse a file that answers another question. The answer's bounds play no part."""
    if not place.named_by_user or place.file.force:
        return
    held = stated(place.path)
    if held and answers_another_question(place, held, answer):
        raise InputError(f"{place.path} holds the answer to another question: {FORCE}")


def answers_another_question(place: Slot, held: Certificate, answer: Certificate) -> bool:
    """Another predicate may be the same design before a change, so it is no other question."""
    if answer.kind == "census":
        return not same_matter(held, answer)
    if not same_matter(held, answer):
        return False
    if seeks_own_order(place, answer) and not at_own_order(held.statement):
        return True
    return not same_options(place, held, answer)


def save(place: Slot, verified: Verified) -> Saved:
    """Write the certificate, with any better bounds that the slot has for the same predicate."""
    answer = verified.certificate
    with files.locked(place.path):
        require_same_question(place, answer)
        superseded = [path for path in place.old_names if is_superseded(place, path, answer)]
        for path in (place.path, *superseded):
            verified = improved(place, verified, path)
        place.file.write(files.certificate_text(verified))
        return Saved(verified, tuple(map(set_aside, superseded)))


def stated(path: Path) -> Certificate | None:
    """The file's statement and title, which nothing has verified. None if it has none."""
    if not files.has_content(path):
        return None
    with suppress(OSError, ValueError, RecursionError, LookupError, TypeError):
        data = json.loads(path.read_bytes())
        if data["format"] == checker.FORMAT and data["version"] <= checker.VERSION:
            form = import_module(checker.KINDS[data["kind"]]).Statement
            return Certificate(decode(data["statement"], form), None, data.get("title", ""))
    return None


def improved(place: Slot, verified: Verified, path: Path) -> Verified:
    answer = verified.certificate
    if answer.kind == "theorem":
        return furthest(verified, path)
    held = stated(path) if answer.kind in COMBINERS else None
    if held is None or not same_matter(held, answer) or not same_options(place, held, answer):
        return verified
    if subject(held) == subject(answer) and implies(bounds(answer), bounds(held)):
        return verified
    try:
        earlier = checker.verify_file(path)
    except (InputError, Rejected):  # Its bounds were never proved.
        return verified
    return combined(earlier, verified)


def matter(certificate: Certificate) -> object:
    """A statement's first field: its predicate, its data, or a census's number of cells."""
    return getattr(certificate.statement, fields(certificate.statement)[0].name)


def same_matter(first: Certificate, second: Certificate) -> bool:
    return first.kind == second.kind and matter(first) == matter(second)


def same_options(place: Slot, held: Certificate, answer: Certificate) -> bool:
    """For two certificates of one kind."""
    answered = IMPROVED_FIELDS.get(answer.kind, ())
    if seeks_own_order(place, answer) and at_own_order(held.statement):
        answered += ("order",)
    return all(
        getattr(held.statement, field.name) == getattr(answer.statement, field.name)
        for field in fields(answer.statement)[1:]
        if field.name not in answered
    )


def seeks_own_order(place: Slot, answer: Certificate) -> bool:
    """Without --order, the order in a statement of weights is part of the answer."""
    left_open = answer.kind == "weights" and "order" not in place.options
    return left_open and at_own_order(answer.statement)


def at_own_order(weights: Any) -> bool:
    """Whether a search for weights at the predicate's own order can end with this statement.

    Until that order is settled, it has no lower bound on the weights.
    """
    unsettled = weights.needed < weights.order and not weights.lower
    return bool(weights.needed == weights.order or unsettled)


def is_superseded(place: Slot, path: Path, answer: Certificate) -> bool:
    """A file under an old name is about an earlier design, or else may answer this question."""
    held = stated(path)
    if held is None or held.title != answer.title:
        return False
    if matter(held) != matter(answer):
        return True
    return held.kind == answer.kind and same_options(place, held, answer)


def set_aside(path: Path) -> Path:
    """Rename the file so that `verify` passes it over.

    It is not deleted, as an old name does not say which folder the source was in.
    """
    candidates = (path.with_name(f"{path.name}.{number}.old") for number in count(1))
    with files.writing(path):
        return path.rename(next(name for name in candidates if not name.exists()))
