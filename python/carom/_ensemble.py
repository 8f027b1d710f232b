"""Many runs of one scene."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from carom import _core
from carom._cluster import run_ranges
from carom._error import Error
from carom._interrupt import interruptible
from carom._scene import Scene, as_scene
from carom._values import Path, Rows, rows_of, whole

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True, eq=False)
class Summary:
    """An ensemble's results. The fields but the last two are those of `carom ensemble --json`.

    `rows` and `hits` are structured arrays with the columns of `--out` and `--hits`.
    """

    runs: int
    impacts: int
    time: float
    ended: dict[str, int]
    shares: dict[str, dict[str, float]]
    first_failures: dict[str, dict[str, Any]]
    paths: dict[str, int]
    range: list[int]
    seed: int
    mean_free_path: dict[str, Any] | None
    lyapunov: dict[str, Any] | None
    rows: Rows = field(repr=False)
    hits: Rows = field(repr=False)


def ensemble(
    scene: Scene | Path,
    count: int | None = None,
    *,
    seed: int | None = None,
    until: float | None = None,
    measure: str | Iterable[str] = (),
    rows: bool = True,
    threads: int | None = None,
    client: "Client | None" = None,
) -> Summary:
    """Run a scene many times, each with its own values, as its `ensemble` table says.

    `count`, `seed` and `until` replace the scene's. `measure` is "free-path", "lyapunov" or both.
    With `rows=False` only the summary is kept, and memory does not grow with the count.

    With a Dask `client`, its workers do the runs. `threads` is by default one for each processor,
    or on a cluster one for each task. Neither changes any bit of the result.
    """
    scene = _with(as_scene(scene), count, seed, until)
    measures = {measure} if isinstance(measure, str) else set(measure)
    for unknown in measures - {"free-path", "lyapunov"}:
        raise Error(f'measure must be "free-path", "lyapunov" or both, not "{unknown}"', "measure")
    usual_threads = 0 if client is None else 1
    options = (
        usual_threads if threads is None else whole(threads, "threads", 1, 1024),
        "free-path" in measures,
        "lyapunov" in measures,
    )
    batch = _core.Batch(scene._native, *options, bool(rows))
    if client is None:
        interruptible(batch.run_all)
    else:
        run_ranges(client, partial(_run_range, scene, options), batch.count(), batch.add_packed)
    fields, runs, hits = batch.results()
    fields = {"mean_free_path": None, "lyapunov": None} | fields
    return Summary(**fields, rows=rows_of(runs), hits=rows_of(hits))


def _with(scene: Scene, count: int | None, seed: int | None, until: float | None) -> Scene:
    if count is None and seed is None and until is None:
        return scene  # which still knows its file, for messages
    keys = scene.to_dict()
    given = {key: value for key, value in (("count", count), ("seed", seed)) if value is not None}
    return scene.replace(
        ensemble=keys.get("ensemble", {}) | given,
        until=keys.get("until") if until is None else until,
    )


def _run_range(
    scene: Scene, options: tuple[int, bool, bool], version: str, first: int, end: int
) -> bytes:
    if version != _core.version:
        raise Error(f"a worker has Carom {_core.version}, and the client {version}")
    return _core.Batch(scene._native, *options, False).pack(first, end, _core.Cancel())
