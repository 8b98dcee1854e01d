"""The workers of a Dask cluster. The scheduler runs a dead worker's task again."""

from concurrent.futures import CancelledError
from queue import Empty, SimpleQueue
from typing import Any

from certificates.errors import InputError, brief
from proofs.batch.tasks import Reply, Task, attempt
from proofs.workers.pool import LONGEST_WAIT

CONNECT_SECONDS = 10


def require_address(address: str) -> None:
    """A client that fails on its address hangs as it closes, so the address is checked first."""
    from distributed.comm.addressing import get_address_host_port

    try:
        _, port = get_address_host_port(address)
    except ValueError:
        port = 0
    if not 0 < port < 2**16:
        example = "tcp://HOST:8786"
        raise InputError(
            f"expected a scheduler's address such as {example}, found {brief(address)}"
        )


class Cluster:
    def __init__(self, address: str, jobs: int | None) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                'a scheduler needs Dask: in a clone, run pip install ".[cluster]"'
            ) from None
        require_address(address)
        self.address, self.jobs = address, jobs
        self.futures: dict[Any, str] = {}
        self.finished: SimpleQueue[Any] = SimpleQueue()
        try:
            self.client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot reach a Dask scheduler at {brief(address)}: {error}"
            ) from None

    def gone(self) -> InputError:
        return InputError(
            f"lost the Dask scheduler at {brief(self.address)}; run the command again to resume"
        )

    def capacity(self) -> int:
        """Workers may join and leave. While there is none, one task waits for the first."""
        if self.client.status != "running":
            raise self.gone()
        try:
            return self.jobs or max(1, sum(self.client.nthreads().values()))
        except OSError:
            raise self.gone() from None

    def submit(self, task: Task) -> None:
        future = self.client.submit(attempt, task, pure=False)
        self.futures[future] = task.name
        future.add_done_callback(self.finished.put)

    def receive(self) -> Reply | None:
        from distributed import KilledWorker

        try:
            future = self.finished.get(timeout=LONGEST_WAIT)
        except Empty:
            return None
        name = self.futures.pop(future)
        try:
            _, outcome, text = future.result()
        except CancelledError:
            raise self.gone() from None
        except KilledWorker:
            return Reply(name, "lost", "every worker that tried it died")
        except ImportError as error:
            raise InputError(
                f"the cluster's workers need perceptron-proofs installed: {error}"
            ) from None
        return Reply(name, outcome, str(text))

    def close(self) -> None:
        self.client.close()
