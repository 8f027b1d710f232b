"""Scenes, from files or from keyword arguments."""

import warnings
from typing import Any, Self

from carom import _core
from carom._values import Path


class Scene:
    """All that a scene file holds. A scene never changes; `replace` makes another.

    The keywords are the file's keys, with dicts for tables and lists for `ball`, `wall` and `zone`:

        Scene(until=10, ball=[{"position": (0, 1), "radius": 0.1}])

    Tuples and NumPy arrays serve as lists, and None leaves a key out. Files that `svg` and `csv`
    name are read at once, from the working folder; what they skip is given as a warning.
    """

    def __init__(self, **keys: object) -> None:
        self._native = warned(_core.Scene.from_keys(keys))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a TOML or JSON file."""
        scene = cls.__new__(cls)
        scene._native = warned(_core.Scene.load(path))
        return scene

    def save(self, path: Path) -> None:
        """Write JSON if the name ends in .json, and otherwise TOML."""
        self._native.save(path)

    def to_dict(self) -> dict[str, Any]:
        """The keys, without those at their defaults. `Scene(**keys)` gives an equal scene."""
        return self._native.keys()

    def replace(self, **keys: object) -> Self:
        """A scene with these top-level keys in place of this one's."""
        return type(self)(**(self.to_dict() | keys))

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Scene) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, keys: dict[str, Any]) -> None:
        self._native = _core.Scene.from_keys(keys)

    def __str__(self) -> str:
        """The scene as TOML."""
        return self._native.toml()

    def __repr__(self) -> str:
        keys = self.to_dict()
        balls = sum(entry.get("count", 1) for entry in keys.get("ball", ()))
        walls, zones = (len(keys.get(kind, ())) for kind in ("wall", "zone"))
        return f"<carom.Scene: balls {balls}, walls {walls}, zones {zones}>"

    def _repr_svg_(self) -> str:
        return self._native.world_svg(self._native.world())


def warned(scene: _core.Scene) -> _core.Scene:
    for message in scene.warnings():
        warnings.warn(message, stacklevel=3)
    return scene


def as_scene(scene: Scene | Path) -> Scene:
    return scene if isinstance(scene, Scene) else Scene.load(scene)
