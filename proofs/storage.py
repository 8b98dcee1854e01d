"""Writing files so that a kill or a full disk leaves the earlier file whole."""

import json
import os
from pathlib import Path

from certificates import limits
from certificates.checker import Verified, to_data
from certificates.errors import InputError


def write(path: str | os.PathLike[str], text: str) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(6).hex()}.part")
    try:
        if (
            Path(path).is_char_device()
            or Path(path).is_fifo()
            or str(path).startswith(("/dev/std", "/dev/fd/"))
        ):
            with Path(path).open("a", encoding="utf-8") as stream:
                stream.write(text)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("x", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def same_file(a: str | os.PathLike[str], b: str | os.PathLike[str]) -> bool:
    """Whether writing to one would replace the other, by whatever links they are reached."""
    return os.path.exists(a) and os.path.exists(b) and os.path.samefile(a, b)


def certificate_text(verified: Verified) -> str:
    """JSON, with a line for each top-level field."""
    fields = to_data(verified.certificate).items()
    text = (
        "{\n"
        + ",\n".join(f' "{key}": {json.dumps(part, separators=(",", ":"))}' for key, part in fields)
        + "\n}\n"
    )
    limits.require("bytes in a certificate", len(text), limits.FILE_BYTES)
    return text
