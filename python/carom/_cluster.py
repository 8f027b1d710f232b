"""An ensemble's ranges as tasks of a Dask cluster."""

import uuid
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from carom import _core

if TYPE_CHECKING:
    from distributed import Client

_TASKS_PER_THREAD = 16  # so that a slow or lost worker holds up little
_PENDING_PER_THREAD = 4
_MOST_RUNS_PER_TASK = 50_000


def run_ranges(
    client: "Client",
    task: Callable[[str, int, int], bytes],
    count: int,
    take: Callable[[bytes], None],
) -> None:
    """Call `take` with the result of each range, in order, with few of them held at a time.

    Dask itself runs again what a lost worker held.
    """
    threads = max(sum(client.nthreads().values()), 1)
    size = min(count // (threads * _TASKS_PER_THREAD) + 1, _MOST_RUNS_PER_TASK)
    call = uuid.uuid4().hex
    pending: deque[Any] = deque()

    def take_oldest() -> None:
        take(pending[0].result())
        pending.popleft()

    try:
        for number, first in enumerate(range(0, count, size)):
            end = min(first + size, count)
            key = (f"carom-{call}", number)
            pending.append(client.submit(task, _core.version, first, end, key=key))
            if len(pending) >= threads * _PENDING_PER_THREAD:
                take_oldest()
                # A cluster may grow, or have had no worker at the start.
                threads = max(sum(client.nthreads().values()), threads)
        while pending:
            take_oldest()
    finally:
        for future in pending:
            future.release()
