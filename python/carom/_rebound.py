"""The rebound law."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom import _core
from carom._error import Error
from carom._values import numbers


def rebound(
    velocity: ArrayLike,
    normal: ArrayLike,
    restitution: ArrayLike = 1.0,
    wall_velocity: ArrayLike = (0.0, 0.0),
) -> NDArray[np.float64]:
    """The velocity after meeting a wall: v' = v - (1 + e) ((v - w) · n) n.

    Each vector is `[x, y]`, or an array whose last axis has length 2. `restitution` is a number
    from 0 to 1, or an array of one for each vector. All four broadcast. `normal` points from the
    wall towards the ball and may have any length but 0. A ball that does not move into the wall
    is left unchanged.
    """
    v = _vectors(velocity, "velocity")
    n = _vectors(normal, "normal")
    w = _vectors(wall_velocity, "wall_velocity")
    e = numbers(restitution, "restitution")
    try:
        shape = np.broadcast_shapes(v.shape[:-1], n.shape[:-1], e.shape, w.shape[:-1])
    except ValueError:
        raise Error(
            f"these shapes do not broadcast: velocity {v.shape}, normal {n.shape}, "
            f"restitution {e.shape}, wall_velocity {w.shape}"
        ) from None
    out = np.empty((*shape, 2))
    v, n, w = (np.broadcast_to(each, out.shape).reshape(-1, 2) for each in (v, n, w))
    _core.rebound(v, n, np.broadcast_to(e, shape).reshape(-1), w, out.reshape(-1, 2))
    return out


def _vectors(value: ArrayLike, key: str) -> NDArray[np.float64]:
    array = numbers(value, key)
    if array.shape[-1:] != (2,):
        raise Error(f"{key} must be [x, y] or an array of them, not of shape {array.shape}", key)
    return array
