import ase.io
import carom
import numpy as np
import pytest

GAS = {
    "wrap": [(0, 0), (8, 5)],
    "until": 2,
    "ball": [
        {"count": 20, "region": [(0, 0), (8, 5)], "radius_range": (0.1, 0.4), "temperature": 2}
    ],
}


@pytest.fixture
def sample(command):
    carom.Scene(**GAS).save("gas.toml")
    return lambda *options: command("run", "gas.toml", "--every", 0.5, *options)


def test_observables_are_those_of_the_command(sample, same_as_csv):
    sample("--observables", "rows.csv")
    report = carom.run("gas.toml", every=0.5, observables=True)
    same_as_csv(report.observables, "rows.csv")
    assert report.observables["temperature"] == pytest.approx([2] * 4)
    assert len(report.states) == 0
    assert len(carom.run("gas.toml", every=0.5, observables=True, states=True).states) == 5 * 20
    with pytest.raises(carom.Error, match="every="):
        carom.run("gas.toml", observables=True)


def test_ase_reads_the_states(sample):
    sample("--states", "gas.xyz")
    frames = ase.io.read("gas.xyz", index=":")
    states = carom.run("gas.toml", every=0.5).states[-20:]
    assert [frame.info["Time"] for frame in frames] == [0, 0.5, 1, 1.5, 2]
    last = frames[-1]
    assert last.cell.lengths()[:2].tolist() == [8, 5]
    assert last.pbc.tolist() == [True, True, False]
    assert np.array_equal(last.positions[:, 1], states["y"])
    assert np.array_equal(last.arrays["velo"][:, 0], states["vx"])
    assert np.array_equal(last.arrays["radius"], states["radius"])


def test_a_wall_across_the_edge_gets_a_warning():
    with pytest.warns(UserWarning, match="wrap_walls"):
        carom.Scene(**GAS, wall=[{"circle": {"center": (0, 0), "radius": 1}}])
