import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import carom
import pytest

FOR_EVER = 1e12


@contextmanager
def ctrl_c_soon():
    """The timer's thread can send it only if the call has released the GIL."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize(
    "call",
    [
        lambda gas: carom.run(gas, FOR_EVER),
        lambda gas: carom.World(gas).predict("ball0", FOR_EVER),
        lambda gas: carom.ensemble(gas, 4, until=FOR_EVER, threads=1),
        lambda gas: carom.ensemble(gas, 4, until=FOR_EVER, threads=2),
    ],
)
def test_ctrl_c_ends_a_long_call(gas, call):
    with ctrl_c_soon():
        call(gas)


def test_a_world_goes_on_after_ctrl_c(gas):
    world = carom.World(gas)
    with ctrl_c_soon():
        world.advance(FOR_EVER, events=False)
    world.advance(1)
    undisturbed = carom.World(gas)
    undisturbed.advance_to(world.time, events=False)
    assert world.states().tobytes() == undisturbed.states().tobytes()


def test_threads_take_turns_with_one_world(gas):
    world = carom.World(gas)

    def play(_):
        for _ in range(50):
            ball = world.add_ball(position=(-5, -5), radius=0)
            world.advance(0.5)
            assert world.copy().state(ball).position == (-5, -5)
            world.remove(ball)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    assert (world.time, len(world.balls)) == (100, 50)
    assert world.energy.end == pytest.approx(25)
