import copy
import math
import pickle

import carom
import numpy as np
import pytest


@pytest.fixture
def alley():
    """The ball meets the right wall at time 2, and the left one at 6."""
    world = carom.World()
    world.add_ball(name="ball", position=(0, 0), velocity=(1, 0), radius=1)
    world.add_wall(name="right", segment=[(3, -5), (3, 5)])
    world.add_wall(name="left", segment=[(-3, -5), (-3, 5)])
    return world


def test_a_wall_can_go_at_the_instant_of_its_hit(alley):
    progress = alley.advance_to_event(100)
    assert (progress.stopped, alley.time) == ("paused", 2)
    alley.remove(progress.events[0]["other"])
    assert alley.walls == ["left"]
    assert alley.advance_to_event(1).stopped == "until"
    assert alley.advance_to(16).events["other"].tolist() == ["left"]
    assert alley.state("ball").position == (8, 0)


def test_a_long_advance_keeps_every_event(alley):
    times = alley.advance(400_000).events["time"]
    assert np.array_equal(times, 2 + 4 * np.arange(100_000))


def test_set_changes_only_the_given_keys(alley):
    alley.advance(1)
    alley.set("ball", speed=2, heading="90 deg", mass=3)
    state = alley.state("ball")
    assert (state.position, state.velocity) == ((1, 0), pytest.approx((0, 2)))
    assert alley.energy.end == pytest.approx(6)
    alley.set("ball", mass=None)
    assert "mass" not in alley.get("ball")


def test_curves_keep_their_keys():
    world = carom.World()
    world.add_wall(name="table", ellipse={"center": (0, 0), "radii": (5, 4)})
    world.add_wall(name="far", outline="M 9 1 Q 11 -1 13 1")
    world.set("far", tolerance=1e-3)
    assert (world.get("far")["outline"], world.get("far")["tolerance"]) == (
        "M 9 1 Q 11 -1 13 1",
        1e-3,
    )
    world.add_ball(name="point", position=(3, 0), radius=0, speed=1, heading=1)
    world.advance(10)
    assert world.state("point").position == pytest.approx((-3, 0), abs=1e-12)


def test_a_stack_presses_with_its_weight():
    world = carom.World(gravity=(0, -10), max_overlap=0.1)
    world.add_wall(name="floor", line=[(0, 0), (1, 0)])
    for name, y in (("low", 0.5), ("high", 1.5)):
        world.add_ball(name=name, position=(0, y), radius=0.5)
    events = world.advance(2, pair_events=True, threads=2).events
    assert events[["ball", "other"]].tolist() == [("low", "floor"), ("high", "low")]
    under, between = world.contacts()
    assert (under.other, under.is_wall, under.force) == ("floor", True, pytest.approx((0, 20)))
    assert (between.ball, between.is_wall, between.normal) == ("high", False, (0, 1))
    assert between.point == pytest.approx((0, 1))
    assert world.wall_impulses == {"floor": pytest.approx((0, -40))}
    assert world.momentum.from_gravity == pytest.approx((0, -40))
    with pytest.raises(carom.Error, match="threads"):
        world.advance(1, threads=0)


def test_a_new_motion_starts_now(alley):
    alley.advance(1)
    alley.set("left", velocity=(-1, 0))
    alley.advance(2)
    alley.set("left", friction=0.5)
    assert alley.pose("left").offset == (-2, 0)


def test_settings_and_zones():
    world = carom.World(linear_drag=0)
    world.configure(gravity=(0, -2))
    ball = world.add_ball(position=(0, 0), radius=0)
    world.add_zone(box=[(-1, -5), (1, -4)], absorb=True)
    last = world.advance(5).events[-1]
    assert (last["kind"], last["other"], last["time"]) == ("absorb", "zone0", pytest.approx(2))
    assert world.state(ball).state == "absorbed"


def test_only_a_position_brings_an_absorbed_ball_back():
    world = carom.World(zone=[dict(box=[(1, -1), (2, 1)], absorb=True)])
    ball = world.add_ball(position=(0, 0), velocity=(1, 0), radius=0.1)
    world.advance(2)
    world.set(ball, mass=3, velocity=(-1, 0))
    assert (world.state(ball).state, world.get(ball)["mass"]) == ("absorbed", 3)
    assert len(world.advance(1).events) == 0
    assert world.energy.end == 0
    world.set(ball, position=(0, 0))
    world.advance(2)
    assert world.state(ball).position == (-2, 0)


def test_pickles_of_release_0_1_open(root):
    """The world is a ball that falls 1 in time 1 and keeps half its speed, saved at time 1.25."""
    scene, world = pickle.loads((root / "tests/released/0.1/drop.pickle").read_bytes())
    assert (world.time, world.impacts, world.walls) == (1.25, 1, ["floor"])
    assert world.state("ball0").position == pytest.approx((0, 0.5 + 0.25 - 0.25**2))
    assert world.advance_to(2.6).events["time"] == pytest.approx([2, 2.5])
    assert carom.run(scene, until=2.6).impacts == 3


def test_a_driven_wall_hits_with_its_speed(alley):
    alley.drive("right", 1, offset=(-2, 0))
    alley.advance(1)
    assert alley.state("ball").velocity == pytest.approx((-5, 0))
    alley.drive("right", 1, angle="90 deg", pivot=(50, 0))
    assert alley.pose("right").angle == pytest.approx(math.pi / 2)


def test_predict_leaves_the_world_alone(alley):
    before = alley.snapshot()
    forecast = alley.predict("ball", 100, impacts=2)
    assert forecast.time == 6
    assert forecast.path[:3].tolist() == [[0, 0], [2, 0], [-2, 0]]
    assert alley.snapshot() == before


def test_cast(alley):
    hit = alley.cast((0, 0), (4, 0), radius=0.5, ignore="ball")
    assert hit == carom.CastHit("right", 2.5, (2.5, 0), (3, 0), (-1, 0))
    assert alley.cast((2, 0), (-1, 0)).body == "ball"
    assert alley.cast((2, 0), (-1, 0), distance=0.5) is None
    assert alley.cast((2, 0), (-1, 0), collides_with=[1]) is None


def test_every_kind_of_copy_goes_on_bit_for_bit(gas):
    world = carom.World(gas)
    world.advance(3)
    world.save("gas.carom")
    copies = [world.copy(), copy.copy(world), copy.deepcopy(world), carom.World.load("gas.carom")]
    copies += [carom.World.restore(world.snapshot()), pickle.loads(pickle.dumps(world))]
    events = world.advance(20).events
    assert len(events) > 100
    for other in copies:
        assert other.advance(20).events.tobytes() == events.tobytes()
        assert other.state("ball7") == world.state("ball7")


def test_names_stay_unique(alley):
    alley.add_wall(name="ball", circle=dict(center=(0, 9), radius=1))
    with pytest.raises(carom.Error, match='"ball.ball" or "wall.ball"'):
        alley.remove("ball")
    alley.remove("wall.ball")
    alley.add_ball(name="ball2", position=(0, 3), radius=0)
    assert alley.add_ball(position=(0, 4), radius=0) == "ball2_"
    assert alley.states()["ball"].tolist() == alley.balls == ["ball", "ball2", "ball2_"]


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda world: world.remove("top"), "no ball or wall or zone"),
        (lambda world: world.state("left"), "no ball"),
        (lambda world: world.set("ball", mass=-1), "mass"),
        (lambda world: world.set("ball", name="other"), "keeps its name"),
        (lambda world: world.add_ball(name="ball", position=(0, 3), radius=0), "already"),
        (lambda world: world.add_ball(count=2, region=[(0, 0), (1, 1)], radius=0), "Scene"),
        (lambda world: world.configure(until=1), "not a setting"),
        (lambda world: world.advance(-1), "duration"),
        (lambda world: world.advance_to(math.inf), "finite"),
        (lambda world: world.drive("left", 1, offset=(1, 2, 3)), "two numbers"),
        (lambda world: world.restore(world.snapshot()[:-1]), "snapshot"),
    ],
)
def test_misuse_is_refused_and_changes_nothing(alley, misuse, words):
    before = alley.snapshot()
    with pytest.raises(carom.Error, match=words):
        misuse(alley)
    assert alley.snapshot() == before


def test_snapshots_pass_to_and_from_the_command(gas, command):
    gas.save("gas.toml")
    command("run", "gas.toml", "--until", 1, "--save", "first.carom")
    world = carom.World.load("first.carom")
    world.advance_to(2)
    world.save("second.carom")
    command("run", "--resume", "second.carom", "--until", 3, "--save", "third.carom")
    assert carom.World.load("third.carom").state("ball7") == carom.run(gas, 3).balls[7]
