"""What passes between a parent and its worker: pickles, each after its length.

The pipes have no buffers. A forked copy of the parent would send a buffer's contents a second time,
or wait for ever on its lock.
"""

import pickle
from typing import IO, Any, Literal, NamedTuple, TypeAlias

LENGTH_BYTES = 8
PIPE_BYTES = 2**16  # A pipe holds no more at a time.

# A job is started, yields any number of values, and then ends in one of three ways.
Stage: TypeAlias = Literal["started", "yielded", "finished", "raised", "died"]


class Message(NamedTuple):
    stage: Stage
    content: Any = None  # a value, an exception, or the cause of death

    @property
    def last(self) -> bool:
        return self.stage not in ("started", "yielded")


def send(pipe: IO[bytes], value: object) -> None:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    unsent = memoryview(len(data).to_bytes(LENGTH_BYTES) + data)
    while unsent:
        unsent = unsent[pipe.write(unsent) :]


def receive(pipe: IO[bytes]) -> bytes:
    """The next pickle. Raises EOFError if the other process has ended."""
    length = int.from_bytes(exactly(pipe, LENGTH_BYTES))
    return exactly(pipe, length)


def exactly(pipe: IO[bytes], length: int) -> bytes:
    parts = []
    while length:
        part = pipe.read(min(length, PIPE_BYTES))
        if not part:
            raise EOFError
        parts.append(part)
        length -= len(part)
    return b"".join(parts)
