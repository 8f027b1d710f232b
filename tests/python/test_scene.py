import pickle
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import carom
import numpy as np
import pytest


def test_every_example_survives_pickle_and_files(root):
    paths = list(root.glob("examples/*.toml"))
    assert paths
    for path in paths:
        scene = carom.Scene.load(path)
        assert pickle.loads(pickle.dumps(scene)) == scene
        for name in ("copy.toml", "copy.json"):
            scene.save(name)
            assert carom.Scene.load(name) == scene


def test_values_of_other_types():
    ball = dict(position=np.array([1, -2]), radius=Fraction(1, 2), mass=np.float32(2), spin=None)
    scene = carom.Scene(ball=[ball | {"seed": 2**64 - 1}], ball_collisions=np.False_)
    assert scene.to_dict() == {
        "format": 1,
        "ball_collisions": False,
        "ball": [{"position": [1, -2], "radius": 0.5, "mass": 2, "seed": 2**64 - 1}],
    }


def test_replace_leaves_the_original(drop):
    assert drop.replace(until=3).to_dict()["until"] == 3
    assert drop.replace(until=3) != drop
    assert "until = 10" in str(drop)


def test_a_misspelt_key_gets_the_readers_advice():
    with pytest.raises(ValueError, match='did you mean "restitution"') as caught:
        carom.Scene(ball=[dict(position=(0, 0), radius=1, restitusion=1)])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.key) == (carom.Error, "ball.0.restitusion")


@pytest.mark.parametrize("value", [float("nan"), 10**400, "soon", object(), b"1", {1: 2}, -1])
def test_bad_values_are_refused(value):
    with pytest.raises(carom.Error):
        carom.Scene(until=value)


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(carom.Error, match="nest"):
        carom.Scene(ball=endless)


def test_errors_name_the_file_and_line():
    Path("behind.toml").write_text(
        "[[wall]]\nline = [[0, 0], [1, 0]]\n[[ball]]\nposition = [0, -5]\nradius = 1\n"
    )
    with pytest.raises(carom.Error, match=r"behind\.toml:\d"):
        carom.run("behind.toml", until=1)
    with pytest.raises(carom.Error, match="absent.toml"):
        carom.Scene.load("absent.toml")


def test_imports_become_plain_bodies_and_warn_of_what_is_skipped():
    Path("balls.csv").write_text("x,y,radius\n1,2,0.5\n")
    Path("walls.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">'
        '<circle id="peg" cx="5" cy="5" r="1"/><text>Title</text></svg>'
    )
    with pytest.warns(UserWarning, match="text"):
        scene = carom.Scene(ball=[dict(csv=Path("balls.csv"))], wall=[dict(svg="walls.svg")])
    Path("balls.csv").unlink()
    world = carom.World(pickle.loads(pickle.dumps(scene)))
    assert (world.walls, world.state("ball0").position) == (["peg"], (1, 2))


def test_pictures_for_a_notebook(drop):
    for thing in (drop, carom.World(drop), carom.run(drop)):
        assert "floor" in "".join(ElementTree.fromstring(thing._repr_svg_()).itertext())
    assert "nan" not in carom.Scene()._repr_svg_()
