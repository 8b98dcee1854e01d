"""A job's results, each on disk as soon as it arrives.

The first line names the job. Each later line is a note in JSON, a tab, and a certificate. Lines
are only appended, each in one write, so two runs can share a journal, and a kill can tear only
the last.
"""

import json
import os
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from certificates.errors import InputError
from proofs.storage.files import write_whole, writing


def heading(job: Mapping[str, Any]) -> str:
    data = {"format": "perceptron-proofs journal", "version": 1, "job": job}
    return json.dumps(data, sort_keys=True) + "\n"


def default_path(job: Mapping[str, Any], folder: Path | None) -> Path:
    """In the folder of the job's output; without one, in the user's cache."""
    name = f"{job['command']}-{sha256(heading(job).encode()).hexdigest()[:16]}.journal"
    if folder is not None:
        return folder / f".{name}"
    from platformdirs import user_cache_path

    return user_cache_path("perceptron-proofs", appauthor=False) / name


def starts_with(path: Path, line: str) -> bool:
    with path.open("rb") as file:
        return file.read(len(line)) == line.encode()


class Journal:
    def __init__(self, path: Path, job: Mapping[str, Any], fresh: bool) -> None:
        """Even a fresh start overwrites nothing but this job's own journal."""
        self.path, first = path, heading(job)
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: expected a journal, which is an ordinary file")
        started = path.exists() and path.stat().st_size > 0
        if started and not starts_with(path, first):
            raise InputError(
                f"{path} is not the journal of this job: name another file with --journal"
            )
        if fresh or not started:
            write_whole(path, first)
        self.file = path.open("a+b", buffering=0)
        self.file.seek(-1, os.SEEK_END)
        self.torn = self.file.read(1) != b"\n"

    def entries(self) -> Iterator[tuple[dict[str, Any], bytes]]:
        """Each note and its certificate's text, which nothing has checked."""
        with self.path.open("rb") as file:
            file.readline()
            for line in file:
                note, _, text = line.partition(b"\t")
                try:
                    data = json.loads(note)
                except (ValueError, RecursionError):
                    continue
                if isinstance(data, dict):
                    yield data, text

    def append(self, note: Mapping[str, Any], text: str) -> None:
        flat = text.replace("\n", " ")  # In valid JSON, a line break is only a blank.
        mending = "\n" if self.torn else ""
        rest = memoryview(f"{mending}{json.dumps(note)}\t{flat}\n".encode())
        self.torn = False
        with writing(self.path):
            while rest:
                rest = rest[self.file.write(rest) :]
            os.fsync(self.file.fileno())

    def close(self) -> None:
        self.file.close()
