"""Programs that the tests of real processes start.

python -m tests.proofs.batch.processes ROLE ARGUMENT...
"""

import asyncio
import os
import signal
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from proofs.workers import running


def stall(folder):
    (Path(folder) / f"{os.getpid()}.pid").touch()
    time.sleep(120)


def solve_or_stall(folder, template, setting, seconds):
    """While the file `stall` exists, row n=8 hangs in a second worker, as a timed search may."""
    from proofs.sweeps.job import solve
    from proofs.sweeps.measures import ORDER

    if setting["n"] == 8 and (Path(folder) / "stall").exists():
        (Path(folder) / f"{os.getpid()}.worker").touch()
        list(running.results([partial(stall, folder)]))
    return solve(ORDER, template, setting, seconds)


def command(folder, *words):
    from proofs import __main__
    from proofs.api import sweep as sweeping
    from tests.proofs.batch import processes

    wanted = sweeping.Sweep.wanted
    sweeping.Sweep.wanted = lambda job, started: (
        replace(task, search=processes.solve_or_stall, arguments=(folder, *task.arguments))
        for task in wanted(job, started)
    )
    # A background job inherits it ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv[1:] = words
    __main__.run()


async def node(role, file):
    from distributed import Scheduler, Worker

    local = {
        "host": "127.0.0.1",
        "dashboard": False,
        "dashboard_address": "127.0.0.1:0",
        "scheduler_file": file,
    }
    folder = str(Path(file).parent)
    async with (
        Scheduler(port=0, **local)
        if role == "scheduler"
        else Worker(nthreads=1, local_directory=folder, **local) as server
    ):
        await server.finished()


def loopback_only(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        raise RuntimeError(f"{event} beyond loopback: {arguments[1]}")


if __name__ == "__main__":
    sys.addaudithook(loopback_only)
    if sys.argv[1] == "command":
        command(*sys.argv[2:])
    else:
        asyncio.run(node(*sys.argv[1:]))
