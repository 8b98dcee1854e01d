"""Writing one file: whole or not at all, and over nothing that the user may want to keep."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import TypeAlias

from certificates import limits
from certificates.checker import Verified, to_data
from certificates.errors import InputError
from proofs.storage.kinds import CERTIFICATE, Kind

Place: TypeAlias = str | os.PathLike[str]  # Text keeps a final slash, which a Path drops.

FORCE = "name another file, or replace it with --force (in Python, force=True)"


@dataclass(frozen=True)
class Target:
    """A file to write. Make it with `target` before the work, so that a refusal costs no time."""

    path: Path
    kind: Kind
    force: bool = False

    def write(self, text: str) -> None:
        require_replaceable(self)  # Something else may have taken the name meanwhile.
        write_whole(self.path, text)


def target(place: Place, kind: Kind, inputs: Sequence[Place] = (), force: bool = False) -> Target:
    if names_folder(place):
        raise InputError(f"{place}: expected a file to write, found a folder")
    path = expanded(place)
    require_folder(path.parent)
    if not force and not is_stream(path) and any(same_file(path, one) for one in inputs):
        what = "certificate" if holds(path, CERTIFICATE) else "input"
        raise InputError(f"writing {path} would overwrite the {what}: {FORCE}")
    chosen = Target(path, kind, force)
    require_replaceable(chosen)
    return chosen


def require_replaceable(file: Target) -> None:
    if file.path.is_dir():
        raise InputError(f"{file.path}: expected a file to write, found a folder")
    if not file.force and has_content(file.path) and not holds(file.path, file.kind):
        raise InputError(f"{file.path} exists, and is not a {file.kind.name} of ours: {FORCE}")


def holds(path: Path, kind: Kind) -> bool:
    if not has_content(path):
        return False
    with writing(path), path.open("rb") as file:
        return kind.recognises(file)


def require_folder(path: Path) -> None:
    """The folder exists, or nothing stands in the way of making it."""
    nearest = next((one for one in (path, *path.parents) if os.path.exists(one)), path)
    if not nearest.is_dir():
        raise InputError(f"cannot write in {nearest}: expected a folder, found a file")


def folder(place: Place) -> Path:
    """A folder for several certificates."""
    path = expanded(place)
    if not names_folder(place) and (path.exists() or path.suffix.lower() == ".json"):
        raise InputError(
            f"{place}: expected a folder, found a file's name;"
            " there are several certificates to write, so name a folder"
        )
    require_folder(path)
    return path


def require_distinct(places: Mapping[str, Place | None]) -> None:
    """No two options name one file."""
    given = {option: place for option, place in places.items() if place is not None}
    for first, second in combinations(given, 2):
        if same_file(given[first], given[second]) and not is_stream(Path(given[first])):
            raise InputError(f"{first} and {second} each need a path of their own")


def expanded(place: Place) -> Path:
    if not os.fspath(place) or "\0" in os.fspath(place):
        raise InputError(f"expected the name of a file or folder, found {os.fspath(place)!r}")
    return Path(os.path.expanduser(place))


def names_folder(place: Place) -> bool:
    return os.path.basename(place) in ("", ".", "..") or os.path.isdir(expanded(place))


def same_file(first: Place, second: Place) -> bool:
    """Whether writing to one would replace the other, by whatever links they are reached."""
    paths = expanded(first), expanded(second)
    try:
        return os.path.samefile(*paths)
    except OSError:  # One of them is yet to be written.
        return os.path.realpath(paths[0]) == os.path.realpath(paths[1])


def is_stream(path: Path) -> bool:
    return str(path).startswith(("/dev/std", "/dev/fd/")) or path.is_char_device() or path.is_fifo()


def has_content(path: Path) -> bool:
    return path.is_file() and not is_stream(path) and path.stat().st_size > 0


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_whole(place: Place, text: str) -> None:
    """A kill, a full disk or a second writer leaves one whole file: the earlier or the later."""
    path = Path(place)
    with writing(path):
        if is_stream(path):
            with path.open("a", encoding="utf-8") as stream:
                stream.write(text)
            return
        final = Path(os.path.realpath(path))
        final.parent.mkdir(parents=True, exist_ok=True)
        draft = final.with_name(f".{final.name[:100]}.{os.urandom(6).hex()}.part")
        try:
            with draft.open("x", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if final.exists():
                draft.chmod(final.stat().st_mode)
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other threads and processes from updating the file, on systems that can lock a folder.

    The lock is on the folder, because each write puts a new file in the old one's place.
    """
    if os.name != "posix" or is_stream(path):
        yield
        return
    import fcntl

    parent = Path(os.path.realpath(path)).parent
    with writing(path):
        parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(parent, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        with suppress(OSError):  # Closing is not enough if the host has forked meanwhile.
            fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def certificate_text(verified: Verified) -> str:
    """JSON, with a line for each top-level field."""
    lines = [
        f' "{key}": {json.dumps(part, separators=(",", ":"))}'
        for key, part in to_data(verified.certificate).items()
    ]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    limits.require("bytes in a certificate", len(text), limits.FILE_BYTES)
    return text
