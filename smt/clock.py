"""Stopping work on time, wherever it is."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from traceback import walk_stack
from typing import TypeVar

from certificates.errors import InputError, brief

T = TypeVar("T")


class OutOfTime(BaseException):
    """Like KeyboardInterrupt, it may come between any two Python instructions."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Raise OutOfTime in this thread after so long. The caller catches it outside the `with`."""
    if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
        raise InputError(f"the time limit is a number of seconds, found {brief(seconds)}")
    worker, done, lock = threading.get_ident(), threading.Event(), threading.Lock()

    def importing() -> bool:
        stack = walk_stack(sys._current_frames()[worker])
        return any(frame.f_code.co_name == "_find_and_load" for frame, _ in stack)

    outer = importing()

    def watch(wait: float) -> None:
        while not done.wait(wait):
            with lock:
                if not done.is_set() and (outer or not importing()):  # A module must not be left half imported.
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(worker), ctypes.py_object(OutOfTime))
                    return
            wait = 0.02

    if seconds is not None:
        threading.Thread(target=watch, args=(min(seconds, threading.TIMEOUT_MAX),), daemon=True).start()
    try:
        yield
    finally:
        with lock:
            done.set()


def apart(work: Callable[[], T]) -> T:
    """Run a long native call (FLINT, Z3, LAPACK) in a child process, which Ctrl-C or the time limit can end at once."""
    if not hasattr(os, "fork"):
        return work()
    import signal
    import warnings
    from multiprocessing import Pipe

    reader, writer = Pipe(duplex=False)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # The child uses no other thread.
        child = os.fork()
    if child == 0:
        try:
            reader.close()
            try:
                writer.send((work(), None))
            except Exception as error:
                writer.send((None, error))
        finally:
            os._exit(0)
    try:
        writer.close()
        while not reader.poll(0.05):
            pass
        result: T
        result, failure = reader.recv()
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        reader.close()
    if failure:
        raise failure
    return result
