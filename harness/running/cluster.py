"""The same batches on a Dask cluster. Dask runs a lost worker's batches again elsewhere."""

import importlib.util
import logging
import time
import uuid
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager
from typing import Any

from harness.errors import InputError
from harness.isolation.child import Child
from harness.isolation.pool import Cancelled, WorkerPool
from harness.isolation.process import Flag
from harness.model.judge import Attempt
from harness.model.maze import Maze
from harness.oracles import Oracle, why_not_compiled
from harness.running.batches import Job, plan

_SAME_DASK = "Install the same `dask` and `distributed` on every machine."
_CONNECT_SECONDS, _WORKER_SECONDS = 10, 60


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    with closing(Cluster(address)) as cluster:
        cluster.refuse_other_versions()
        try:
            yield cluster
        except InputError:
            raise
        except Exception:
            cluster.refuse_other_versions()  # of a worker that has joined since
            raise


class Cluster:
    def __init__(self, address: str) -> None:
        if not importlib.util.find_spec("distributed"):
            raise InputError("--scheduler needs Dask. Install the `cluster` extra.")
        import distributed

        self._dask: Any = distributed
        self._address, self._flags = address, list[Flag]()
        try:
            self._dask.comm.get_address_host_port(address)  # a Client that fails here hangs at exit
        except (ValueError, TypeError) as error:
            raise _no_scheduler(address, error) from None
        try:
            with warnings.catch_warnings(action="ignore"):  # of versions, which are checked below
                self._client = self._dask.Client(
                    address, timeout=_CONNECT_SECONDS, set_as_default=False
                )
        except (OSError, ValueError) as error:
            raise _no_scheduler(address, error) from None
        except Exception as error:
            cause = f"The scheduler at {address} does not understand Dask {self._dask.__version__}"
            raise InputError(f"{cause}: {error}\n{_SAME_DASK}") from None
        self._executor = self._client.get_executor(pure=False)
        self._staffed_at = time.monotonic()

    def flag(self) -> Flag:
        self._flags.append(self._dask.Event(f"maze-harness-{uuid.uuid4()}", client=self._client))
        return self._flags[-1]

    def submit(self, job: Job) -> Future[list[Attempt]]:
        future: Future[list[Attempt]] = self._executor.submit(_attempt_batch, job)
        return future

    def optima(self, oracle: Oracle, mazes: Sequence[Maze]) -> list[float]:
        parts = [self._executor.submit(_Optima(oracle, mazes[batch])) for batch in plan(mazes)]
        while wait(parts, timeout=0.1).not_done:
            self.under_way()
        return [cost for part in parts for cost in part.result()]

    def under_way(self) -> int:
        """Workers report whole batches only. Without any worker, none will ever come."""
        now = time.monotonic()
        if now - self._staffed_at > 1 and self._workers():
            self._staffed_at = now
        if now - self._staffed_at > _WORKER_SECONDS:
            remedy = f"Start some with `dask worker {self._address}`."
            raise InputError(f"The cluster has had no worker for {_WORKER_SECONDS} s.\n{remedy}")
        return 0

    def refuse_other_versions(self) -> None:
        """Dask's messages change between versions, and one of another version can kill a worker."""
        versions = self._client.get_versions()
        ours = versions["client"]["packages"]["distributed"]
        for machine, its in [
            ("the scheduler", versions["scheduler"]),
            *versions["workers"].items(),
        ]:
            if (theirs := its["packages"]["distributed"]) != ours:
                raise InputError(f"This is Dask {ours}, but {machine} has {theirs}.\n{_SAME_DASK}")

    def close(self) -> None:
        if self._client.status == "running":
            for flag in self._flags:
                flag.set()
        for name in "distributed.client", "tornado.application":  # these log each cancelled batch
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._executor.shutdown(wait=False)
        self._client.close()

    def _workers(self) -> int:
        if self._client.status != "running":
            raise InputError(f"The Dask scheduler at {self._address} has gone.")
        return len(self._client.nthreads())


def _no_scheduler(address: str, error: Exception) -> InputError:
    remedy = "Start one with `dask scheduler`, and give its address: tcp://HOST:8786."
    return InputError(f"No Dask scheduler answers at {address}: {error}\n{remedy}")


class _Optima:
    """An object, because Dask would search a list for tasks, item by item."""

    def __init__(self, oracle: Oracle, mazes: Sequence[Maze]) -> None:
        self.oracle, self.mazes = oracle, mazes

    def __call__(self) -> list[float]:
        if self.oracle.name == "compiled" and (reason := why_not_compiled()):
            raise InputError(f"The compiled oracle needs Numba on the workers too. {reason}")
        return self.oracle.shortest_costs(self.mazes)


def _attempt_batch(job: Job) -> list[Attempt]:
    if job.cancel.is_set():
        raise Cancelled
    with closing(WorkerPool(job.limits)) as pool, Child(pool, job.solver, job.cancel) as child:
        attempts = job.perform(child)
    # It started where the run began, so this is the worker's fault and must not be a verdict.
    if failure := next((attempt for attempt in attempts if attempt.kind == "load"), None):
        remedy = "Give each worker the solver's packages, and its folder at the same path."
        raise InputError(job.solver.located(f"on a worker it {failure.detail}.\n{remedy}"))
    return attempts
