"""What the tests share. They use the installed package, each from an empty folder."""

import subprocess
import sysconfig
from pathlib import Path

import carom
import pandas as pd
import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def program():
    return Path(sysconfig.get_path("scripts")) / "carom"


@pytest.fixture
def command(program):
    def call(*words, status=0, **options):
        words = [program, *map(str, words)]
        done = subprocess.run(words, capture_output=True, text=True, timeout=60, **options)
        assert done.returncode == status, done.stderr
        return done

    return call


@pytest.fixture
def same_as_csv():
    def check(rows, path):
        assert len(rows) > 0
        written = pd.read_csv(path, dtype=str)
        for name in rows.dtype.names:
            if rows.dtype[name].kind != "U":
                written[name] = written[name].map(float)  # Python's own reader loses no bit
        frame = pd.DataFrame(rows).replace("", float("nan"))
        pd.testing.assert_frame_equal(frame, written, check_exact=True, check_dtype=False)

    return check


@pytest.fixture
def drop():
    """Falls 1 in time 1, and lands at speed 2."""
    return carom.Scene(
        gravity=(0, -2),
        until=10,
        ball=[dict(position=(0, 1.5), radius=0.5, restitution=0.5)],
        wall=[dict(name="floor", line=[(0, 0), (1, 0)])],
    )


@pytest.fixture
def gas():
    box = [(0, 0), (10, 10)]
    return carom.Scene(ball=[dict(count=50, region=box, radius=0.3, speed=1)], wall=[dict(box=box)])
