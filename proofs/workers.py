"""Running jobs on all cores, each in a process of its own, so that one's death costs no other.

Unlike `proofs.batch`, a job starts from the modules that the parent has loaded, and may return any value.
"""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

import cloudpickle  # type: ignore[import-untyped, unused-ignore]

from proofs.batch.local import cores
from smt.clock import forking

T = TypeVar("T")


@dataclass(frozen=True)
class Died:
    cause: str


def separately(jobs: Sequence[Callable[[], T]]) -> Iterator[T | Died]:
    """Each job's result, in the jobs' order."""
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    waiting = list(enumerate(jobs))[::-1]
    running: dict[Any, tuple[int, Any]] = {}
    done: dict[int, T | Died] = {}
    try:
        for turn in range(len(jobs)):
            while turn not in done:
                while waiting and len(running) < cores():
                    number, job = waiting.pop()
                    reader, writer = context.Pipe(duplex=False)
                    process = context.Process(target=work, args=(job, reader, writer))
                    with forking(), writer:
                        process.start()  # The child uses no other thread.
                        running[reader] = number, process
                for reader in wait(list(running)):
                    number, process = running[reader]
                    done[number] = collect(reader, process)
                    del running[reader]
            yield done.pop(turn)
    finally:
        for reader, (_, process) in running.items():
            process.terminate()
            process.join(0.5)
            process.kill()
            process.join()
            reader.close()


def work(job: Callable[[], object], reader: Connection, writer: Connection) -> None:
    reader.close()  # Or the pipe would not break when the parent dies.
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C is for the parent, which then ends its workers.
    signal.signal(
        signal.SIGTERM, signal.default_int_handler
    )  # Unwind, so that the job ends its own children.
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            writer.send_bytes(cloudpickle.dumps(job()))
        except Exception as error:
            writer.send(Died(f"{type(error).__name__}: {error}"))
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def collect(reader: Any, process: Any) -> Any:
    from sympy import evaluate

    try:
        with (
            reader,
            evaluate(False),
        ):  # Unpickling would otherwise simplify the formulas that a job set out.
            return reader.recv()
    except (EOFError, OSError):
        process.join()
        code = process.exitcode
        return Died(
            f"its process was killed by signal {-code}"
            if code < 0
            else f"its process exited with {code}"
        )
    except Exception as error:
        return Died(f"its result cannot be read: {type(error).__name__}: {error}")
    finally:
        process.join(1)
