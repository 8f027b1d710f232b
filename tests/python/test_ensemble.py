import json
import os
import signal

import carom
import numpy as np
import pytest
from distributed import Client, LocalCluster, WorkerPlugin


def test_a_sweep_of_heights_gives_the_times_of_fall(drop):
    vary = dict(key="ball.ball0.position.y", sweep=(1.5, 9.5), steps=9)
    result = carom.ensemble(drop.replace(ensemble=dict(max_impacts=1, vary=[vary])))
    assert result.ended == {"max_impacts": 9}
    assert result.rows["time"] == pytest.approx(np.sqrt(np.arange(1, 10)))


def test_all_agrees_with_the_command(root, command, same_as_csv):
    path = root / "examples" / "period-doubling.toml"
    options = ["--count", 20, "--seed", 3, "--measure", "free-path,lyapunov", "--json"]
    done = command("ensemble", path, *options, "--out", "rows.csv", "--hits", "hits.csv")
    printed = json.loads(done.stdout)
    result = carom.ensemble(path, 20, seed=3, measure=["free-path", "lyapunov"])
    assert {key: getattr(result, key) for key in printed} == printed
    same_as_csv(result.rows, "rows.csv")
    same_as_csv(result.hits, "hits.csv")


def test_a_summary_without_rows(drop):
    result = carom.ensemble(drop, 5, rows=False)
    assert (result.ended, len(result.rows)) == ({"resting": 5}, 0)


@pytest.mark.parametrize(
    "options", [{}, {"count": -1}, {"count": 1, "threads": 0}, {"count": 1, "measure": "mass"}]
)
def test_bad_options_are_refused(drop, options):
    with pytest.raises(carom.Error, match="ensemble|threads|measure"):
        carom.ensemble(drop, **options)


def test_a_cluster_that_loses_a_worker_gives_the_same_bits(root):
    class DieMidway(WorkerPlugin):
        """Kills the first worker's process as it starts its third task."""

        def setup(self, worker):
            self.doomed = worker.name == 0
            self.started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.doomed and self.started == 3 and not os.path.exists(mark):
                open(mark, "x").close()
                os.kill(os.getpid(), signal.SIGKILL)

    mark = os.path.abspath("killed")
    scene = carom.Scene.load(root / "examples" / "plinko.toml")
    scene = scene.replace(ensemble=scene.to_dict()["ensemble"] | {"record": {"skip": 5}})
    local = dict(host="127.0.0.1", dashboard_address=None, worker_dashboard_address=None)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(DieMidway())
        shared = carom.ensemble(scene, 1001, measure="free-path", client=client)
    assert os.path.exists(mark)

    alone = carom.ensemble(scene, 1001, measure="free-path", threads=1)
    assert (alone.runs, len(alone.rows)) == (1001, 1001) and len(alone.hits) > 1001
    for key, value in vars(alone).items():
        if isinstance(value, np.ndarray):
            assert getattr(shared, key).tobytes() == value.tobytes()
        else:
            assert getattr(shared, key) == value
