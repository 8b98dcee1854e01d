"""Stopping work on time, wherever it is."""

import ctypes
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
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

    def delicate() -> int:
        """A module must not be left half imported, and Python drops an exception raised in the hooks of a fork."""
        stack = walk_stack(sys._current_frames()[worker])
        return sum(frame.f_code.co_name in ("_find_and_load", "start_child") for frame, _ in stack)

    def watch(wait: float, usual: int) -> None:
        while not done.wait(wait):
            with lock:
                if not done.is_set() and delicate() == usual:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(worker), ctypes.py_object(OutOfTime)
                    )
                    return
            wait = 0.02

    try:
        if seconds is not None:
            with lock:
                threading.Thread(
                    target=watch,
                    args=(min(seconds, threading.TIMEOUT_MAX), delicate()),
                    daemon=True,
                ).start()
        yield
    finally:
        with lock:
            done.set()


@contextmanager
def forking() -> Iterator[None]:
    """Put off Ctrl-C until the end: Python drops an exception that is raised in the hooks around a fork."""
    caught: list[int] = []
    with ExitStack() as stack:
        stack.enter_context(
            warnings.catch_warnings(action="ignore", category=DeprecationWarning)
        )  # about threads
        if threading.current_thread() is threading.main_thread():
            usual = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
            stack.callback(signal.signal, signal.SIGINT, usual)
        yield
    if caught:
        signal.raise_signal(signal.SIGINT)


def apart(work: Callable[[], T]) -> T:
    """Run a long native call (FLINT, Z3, LAPACK) in a child process, which Ctrl-C or the time limit can end at once."""
    if not hasattr(os, "fork"):
        return work()
    from multiprocessing import Pipe

    (reader, writer), child = Pipe(duplex=False), 0

    def start_child() -> None:
        nonlocal child
        with forking(), writer:
            if not (child := os.fork()):  # The child uses no other thread.
                try:
                    reader.close()
                    writer.send(outcome(work))
                finally:
                    os._exit(0)

    try:
        start_child()
        while not reader.poll(0.05):
            pass
        result: T
        result, failure = reader.recv()
    finally:
        reader.close()
        if child:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    if failure:
        raise failure
    return result


def outcome(work: Callable[[], T]) -> tuple[T | None, BaseException | None]:
    try:
        return work(), None
    except BaseException as error:
        return None, error
