"""A file's bytes and its text."""

from pathlib import Path

from certificates.errors import InputError, TooLarge

FILE_BYTES = 2**27
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what editors, Excel and PowerShell write


def file_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError("expected a file, found a folder")
    try:
        with path.open("rb") as file:
            content = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise InputError(error.strerror) from None
    if len(content) > FILE_BYTES:
        raise TooLarge(f"the file is past the limit of {FILE_BYTES >> 20} MiB")
    return content


def file_text(path: Path) -> str:
    return text_of(file_bytes(path))


def text_of(content: bytes) -> str:
    """Every line ends in a line feed, however the file was saved."""
    text = content.decode("ascii") if content.isascii() else decoded(content)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"line {line} holds a NUL character; save the file as plain UTF-8 text")
    if not text or text.isspace():
        raise InputError("the file is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # The first encoding that fits must win. Given a longer sample, the library would score it as
    # prose, and prefer mojibake to a logician's symbols.
    match = from_bytes(
        content,
        cp_isolation=ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise InputError("expected text in UTF-8, UTF-16 or Windows-1252; save the file as UTF-8")
    return str(match)
