import carom
import numpy as np
import pytest


def test_only_the_normal_part_is_scaled():
    assert carom.rebound([240, -113], (-1, 0), restitution=0.5).tolist() == [-120, -113]


def test_a_bat_adds_twice_its_speed():
    assert carom.rebound((2, 0), (-1, 0), wall_velocity=(-8, 0)).tolist() == [-18, 0]


def test_a_ball_that_leaves_is_unchanged():
    assert carom.rebound([1, 2], [0, 1], 0.5).tolist() == [1, 2]


@pytest.mark.parametrize("length", [1e-200, 3, 1e200])
def test_normals_have_any_length(length):
    assert carom.rebound([0, -1], [length, length]) == pytest.approx([1, 0])


def test_all_arguments_broadcast():
    random = np.random.default_rng(0)
    v = random.normal(size=(2, 5, 4)).T[::-1]
    n, w, e = random.normal(size=(5, 2)), random.normal(size=(4, 1, 2)), random.random((4, 1))
    unit = n / np.linalg.norm(n, axis=-1, keepdims=True)
    closing = np.minimum(((v - w) * unit).sum(axis=-1), 0)
    assert carom.rebound(v, n, e, w) == pytest.approx(v - ((1 + e) * closing)[..., None] * unit)


def test_other_layouts_of_arrays():
    v = np.array([[1, 2, 3], [-4, -5, -6]], dtype=float).T[::-1]
    for array in (v, v.astype(np.float32), v.astype(">f8"), v.astype(int)):
        assert carom.rebound(array, [0, 1]).tolist() == [[3, 6], [2, 5], [1, 4]]
    assert carom.rebound(np.empty((0, 2)), [0, 1]).shape == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([1, 0], [0, 0]), "direction"),
        (([1, 0], [1, 0], 1.5), "0 to 1"),
        (([1, 0], [1, 0], np.nan), "0 to 1"),
        (([np.inf, 0], [1, 0]), "finite"),
        (([1, 0, 0], [1, 0]), "shape"),
        ((1, [1, 0]), "shape"),
        (("fast", [1, 0]), "numbers"),
        (([1j, 0], [1, 0]), "complex"),
        ((np.ones((3, 2)), np.ones((4, 2))), "broadcast"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(carom.Error, match=words):
        carom.rebound(*arguments)
