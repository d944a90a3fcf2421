"""Hands jobs to Dask, and takes their rows back as they come."""

from __future__ import annotations

import contextlib
import logging
import os
import signal
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from .. import _native
from .._errors import Error
from ._jobs import Allowance, Job, Known, Row, do

INSTALL = "install Bouton with its extra, as `pip install '.[cluster]'`"

try:
    import dask.config
    import distributed
except ImportError as error:
    raise Error(f"sweeps need Dask: {INSTALL}") from error

LOOPBACK = "127.0.0.1"
# The jobs that the scheduler holds at once. More would only slow it down.
WINDOW = 5_000


@contextlib.contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A terminal sends it to the workers too. Those that start now ignore it for good, and end with the sweep."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread() and (handler := signal.getsignal(signal.SIGINT)):
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            stack.callback(signal.signal, signal.SIGINT, handler)
        yield


@contextlib.contextmanager
def _local(workers: int) -> Iterator[distributed.LocalCluster]:
    """A cluster that lets in nobody but its own client. Other users of this machine can reach loopback too."""
    # Dask's HTTP servers ask for no key and cannot be turned off, so they get nothing to serve.
    no_routes: dict[str, Any] = {f"distributed.{role}.http.routes": [] for role in ("scheduler", "worker")}
    with contextlib.ExitStack() as stack:
        # Workers import from their folder, which by default lies within one that all users share.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="bouton-sweep-", ignore_cleanup_errors=True))
        with _deaf_to_ctrl_c(), dask.config.set(no_routes):
            cluster = distributed.LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                # Workers as threads would ask the system for the route to an outside address.
                processes=True,
                host=LOOPBACK,
                # A key that is made for this cluster, and kept in memory. Both ends of each connection must have it.
                security=True,
                protocol="tls://",
                # Without an address, the scheduler's HTTP server would listen on every interface.
                dashboard_address=f"{LOOPBACK}:0",
                scheduler_kwargs={"dashboard": False},
                local_directory=folder,
                # Jobs keep to their own memory.
                memory_limit=0,
                silence_logs=logging.CRITICAL,
            )
        yield stack.enter_context(cluster)


@contextlib.contextmanager
def connected(scheduler: object, workers: int) -> Iterator[distributed.Client]:
    """A client of the scheduler, or of a local cluster that ends with it. A client that is given stays open."""
    if isinstance(scheduler, distributed.Client):
        yield scheduler
        return
    with contextlib.ExitStack() as stack:
        where: dict[str, Any] = {"address": scheduler}
        if scheduler is None:
            try:
                where = {"address": stack.enter_context(_local(workers))}
            except ImportError as error:
                raise Error(f"the local cluster needs `cryptography` for its key: {INSTALL}") from error
            except RuntimeError as error:
                mend = 'a script must be a file, and start the sweep under `if __name__ == "__main__":`'
                raise Error(f"the local cluster did not start ({error}); {mend}") from error
        elif isinstance(scheduler, str | os.PathLike) and os.fspath(scheduler).endswith(".json"):
            # Dask would wait for the file without end.
            if not os.path.isfile(scheduler):
                raise Error(f"there is no scheduler file `{os.fspath(scheduler)}`")
            where = {"scheduler_file": os.fspath(scheduler)}
        elif str(scheduler).startswith("tls://") and not dask.config.get("distributed.comm.tls.ca-file", None):
            raise Error(f"the scheduler `{scheduler}` needs a key; set DASK_CONFIG to the folder with its settings")
        try:
            client = distributed.Client(**where, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Error(f"cannot reach the scheduler `{scheduler}`: {error}") from None
        yield stack.enter_context(client)


class Dispatcher:
    """Runs jobs in the order given, as far as the cluster allows."""

    def __init__(
        self,
        client: distributed.Client,
        jobs: list[Job],
        allowance: Allowance,
        known: Callable[[Job], Known],
    ) -> None:
        self.client, self.allowance, self.known = client, allowance, known
        self.waiting = dict.fromkeys(reversed(jobs))
        self.running: dict[Job, distributed.Future[Row]] = {}
        # Dask blames a worker's death on every job that it held, so each of those gets one more try, alone.
        self.suspects: dict[Job, None] = {}
        self.alone: Job | None = None
        self.jobs: dict[object, Job] = {}
        self.finished = distributed.as_completed(loop=client.loop)

    def drop(self, job: Job) -> None:
        """Cancels a job, wherever it is."""
        self.waiting.pop(job, None)
        self.suspects.pop(job, None)
        if job in self.running:
            self.running.pop(job).cancel()

    def left(self) -> int:
        return len(self.waiting) + len(self.running) + len(self.suspects)

    def close(self) -> None:
        if self.running and self.client.status == "running":
            self.client.cancel(list(self.running.values()))

    def batches(self) -> Iterator[list[Row]]:
        """The rows that have arrived since the last batch."""
        while self.left():
            if not (self.waiting or self.running):
                self.alone = self.suspects.popitem()[0]
                self._submit(self.alone)
            while self.waiting and len(self.running) < WINDOW:
                self._submit(self.waiting.popitem()[0])
            rows, is_lost = [], False
            for future in self.finished.next_batch():
                job = self.jobs.pop(future.key)
                if self.running.pop(job, None) is not None:
                    try:
                        rows.extend(self._rows(job, future))
                    except (CancelledError, OSError):
                        is_lost = True
            yield rows
            if is_lost:
                raise Error("the scheduler was lost; all that had arrived is saved, and a rerun does the rest")

    def _submit(self, job: Job) -> None:
        # A key of its own keeps Dask from handing over a cancelled run of the same job.
        key, arguments = f"bouton-{uuid.uuid4().hex}", (job, self.allowance, self.known(job), _native.VERSION)
        future = self.client.submit(do, *arguments, key=key, priority=len(self.waiting))
        self.running[job], self.jobs[key] = future, job
        self.finished.add(future)

    def _rows(self, job: Job, future: distributed.Future[Row]) -> list[Row]:
        """Its row, unless it is to be tried again."""
        if future.status != "error":
            row = future.result()
            if row.fields()["stopped"] != "interrupted":
                return [row]
            # Its worker was shutting down.
            self.waiting[job] = None
            return []
        error = future.exception()
        if not isinstance(error, distributed.KilledWorker):
            cause = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
            return [Row.failure(job, self.allowance, cause)]
        if job == self.alone:
            return [Row.failure(job, self.allowance, "each worker that tried it died")]
        self.suspects[job] = None
        return []
