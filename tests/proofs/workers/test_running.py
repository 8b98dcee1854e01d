"""Jobs on real workers: their values, their failures, and their end."""

import os
import sys
from contextlib import closing
from functools import partial

import pytest

from proofs.workers.running import Stopped, results, values
from tests.proofs.workers import jobs

linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")


def test_values_arrive_in_order():
    assert list(values(partial(jobs.count, 1000))) == list(range(1000))


def test_a_value_may_be_larger_than_a_pipe():
    assert list(results([partial(bytes.upper, b"a" * 10**6)])) == [b"A" * 10**6]


def test_an_error_follows_the_values_before_it():
    stream = values(jobs.count_and_fail)
    assert next(stream) == 0
    with pytest.raises(ZeroDivisionError, match="on purpose"):
        next(stream)


def test_a_failure_costs_only_its_own_call():
    calls = [jobs.kill_self, partial(os._exit, 7), jobs.exhaust_memory, jobs.fail_unpicklably]
    *failures, last = results([*calls, partial(pow, 6, 2)])
    assert [type(failure) for failure in failures] == [Stopped, Stopped, Stopped, RuntimeError]
    causes = ["killed by signal 9", "exited with 7", "ran out of memory", "on purpose"]
    assert all(cause in str(failure) for cause, failure in zip(causes, failures, strict=True))
    assert last == 36


def test_a_worker_serves_the_next_call_unless_it_has_died():
    (first,) = results([os.getpid])
    assert list(results([os.getpid])) == [first]
    os.kill(first, 9)
    os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
    (second,) = results([os.getpid])
    assert isinstance(second, int) and second != first


def test_a_worker_has_one_blas_thread_no_input_and_the_present_environment(monkeypatch):
    for value in ("first", "second"):
        monkeypatch.setenv("PROOFS_TEST_VALUE", value)
        assert list(results([jobs.surroundings])) == [({1}, value, "")]


@linux
def test_the_time_limit_ends_a_native_call_and_the_programs_that_the_job_started():
    list(values(partial(jobs.count, 1)))  # The worker's start is not what is timed.
    stream = values(jobs.hold_the_interpreter, seconds=1)
    processes = next(stream)
    with pytest.raises(Stopped, match="time limit"):
        next(stream)
    jobs.until(lambda: not any(map(jobs.alive, processes)))


@linux
def test_closing_the_stream_ends_the_job():
    with closing(values(jobs.hold_the_interpreter)) as stream:
        processes = next(stream)
    jobs.until(lambda: not any(map(jobs.alive, processes)))
