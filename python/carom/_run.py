"""A whole run of a scene."""

from dataclasses import dataclass, field

from carom._advance import Events, watch
from carom._error import Error
from carom._interrupt import interruptible
from carom._results import BallState, Energy, Momentum, WallState, ball_states
from carom._scene import Scene, as_scene
from carom._values import Path, Rows, number, rows_of
from carom._world import World


@dataclass(frozen=True, eq=False)
class Report:
    """How a run ended. It has all the fields of `carom run --json`.

    `message` says why a run could not go on. `events`, `states` and `observables` are structured
    arrays with the columns of the CSV files, and are empty unless they were asked for.
    """

    time: float
    stopped: str
    impacts: int
    stepped: bool
    energy: Energy
    balls: list[BallState] = field(repr=False)
    message: str
    events: Rows = field(repr=False)
    states: Rows = field(repr=False)
    _scene: Scene = field(repr=False)
    _end: World = field(repr=False)
    observables: Rows = field(repr=False)

    @property
    def momentum(self) -> Momentum:
        """The balls' momentum at the end, and where it came from."""
        return self._end.momentum

    @property
    def walls(self) -> list[WallState]:
        """What balls have given each wall, by impacts and lasting contact."""
        return [WallState(*each) for each in self._end.wall_impulses.items()]

    def svg(self, *, animate: bool = False) -> str:
        """The picture of `carom run --svg`: the scene at the end, and the balls' paths."""
        return self._scene._native.run_svg(self._end._native, animate)

    def _repr_svg_(self) -> str:
        return self.svg()


def run(
    scene: Scene | Path,
    until: float | None = None,
    *,
    every: float | None = None,
    events: Events = False,
    pair_events: bool = False,
    threads: int = 1,
    observables: bool = False,
    states: bool | None = None,
) -> Report:
    """Run a scene, or a scene file, to `until` or else to its own end time.

    With `every`, the report's `states` has a row for each ball at times 0, every, 2 every, ...
    With `observables` too, it has a row of those for each interval in their place, or with
    `states=True` beside them.
    With `events`, its `events` has a row for each event, or each of some kinds or a filter.
    None changes the result, nor do `pair_events` and `threads`; see `World.advance`.
    A run that stops early is no error: see the report's `stopped`.
    """
    scene = as_scene(scene)
    end = scene._native.until() if until is None else number(until, "until")
    if end is None:
        raise Error("no end time; set until in the scene, or give until=", "until")
    every = None if every is None else number(every, "every")
    if every is None and (observables or states):
        raise Error("states and observables need every=, the time between their rows", "every")
    with_states = not observables if states is None else bool(states)
    world = World(scene)
    options = watch(world._names, events, pair_events, threads)
    stopped, message, event_cells, state_cells, observable_cells = interruptible(
        lambda cancel: world._native.run(
            end, every, with_states, bool(observables), options, cancel
        )
    )
    return Report(
        world.time,
        stopped,
        world.impacts,
        world.stepped,
        world.energy,
        ball_states(world._native.states()),
        message,
        rows_of(event_cells),
        rows_of(state_cells),
        scene,
        world,
        rows_of(observable_cells),
    )
