"""Runs every scene under this folder, and compares the outcome with its `# expect` lines.

    # expect balls.0.velocity = [-18, 0] within 1e-9    a value in the JSON report
    # expect impact.2.time = 2.5 within 1e-9            the third event of that kind
    # expect impact.count = 3                           the length of a list
    # expect exit = 2                                   the exit status; 0 unless stated
    # expect stderr has "radius"                        a part of the message

It also runs every example. The environment variable CAROM names the command.
"""

import json
import os
import subprocess
import tempfile
import tomllib
import unittest
from pathlib import Path
from typing import Any, NamedTuple

CASES = Path(__file__).resolve().parent
EXAMPLES = CASES.parents[1] / "examples"
KINDS = {"impact", "contact", "release", "wrap", "push_out", "enter", "leave", "absorb"}


class Expectation(NamedTuple):
    path: list[str]
    relation: str
    value: Any
    tolerance: float


def expectations_of(scene: Path) -> list[Expectation]:
    found = []
    for line in scene.read_text().splitlines():
        if line.startswith("# expect "):
            path, relation, rest = line.split(maxsplit=4)[2:]
            value, end = json.JSONDecoder().raw_decode(rest)
            tolerance = float(rest[end:].removeprefix(" within ") or 0)
            found.append(Expectation(path.split("."), relation, value, tolerance))
    return found


def outcome_of(scene: Path, kinds: set[str]) -> dict[str, Any]:
    """The report, with the exit status, the messages and the events of the given kinds."""
    outcome: dict[str, Any] = {kind: [] for kind in kinds}
    with tempfile.TemporaryDirectory() as folder:
        events = Path(folder) / "events.jsonl"
        options = ["--json", "--events", events] if kinds else ["--json"]
        command = [os.environ["CAROM"], "run", scene, *options]
        process = subprocess.run(command, capture_output=True, text=True, timeout=120)
        if events.exists():
            for event in map(json.loads, events.read_text().splitlines()):
                if event["kind"] in kinds:
                    outcome[event["kind"]].append(event)
    # Without the file's name, which could hold the very word that is looked for.
    outcome.update(exit=process.returncode, stderr=process.stderr.replace(str(scene), ""))
    return outcome | json.loads(process.stdout or "{}")


def value_at(tree: Any, path: list[str]) -> Any:
    for step in path:
        if isinstance(tree, dict):
            tree = tree[step]
        else:
            tree = len(tree) if step == "count" else tree[int(step)]
    return tree


class Scenes(unittest.TestCase):
    def assert_close(self, got: Any, wanted: Any, tolerance: float) -> None:
        if isinstance(wanted, list):
            for got_item, wanted_item in zip(got, wanted, strict=True):
                self.assert_close(got_item, wanted_item, tolerance)
        elif isinstance(wanted, str):
            self.assertEqual(got, wanted)
        else:
            self.assertAlmostEqual(got, wanted, delta=tolerance)

    def check_case(self, scene: Path) -> None:
        expectations = expectations_of(scene)
        self.assertTrue(expectations, "a case needs an expect line")
        outcome = outcome_of(scene, KINDS & {each.path[0] for each in expectations})
        status = next((each.value for each in expectations if each.path == ["exit"]), 0)
        self.assertEqual(outcome["exit"], status, outcome["stderr"])
        for path, relation, value, tolerance in expectations:
            with self.subTest(expect=".".join(path)):
                if relation == "has":
                    self.assertIn(value, value_at(outcome, path))
                else:
                    self.assertEqual(relation, "=")
                    self.assert_close(value_at(outcome, path), value, tolerance)

    def check_example(self, scene: Path) -> None:
        text = scene.read_text()
        self.assertTrue(text.startswith("# "), "the first line describes the example")
        self.assertIn("bounds", tomllib.loads(text)["view"])
        outcome = outcome_of(scene, set())
        self.assertEqual((outcome["exit"], outcome["stderr"]), (0, ""))
        self.assertEqual(outcome["stopped"], "until")
        self.assertGreater(outcome["impacts"], 0)
        energy = outcome["energy"]
        balance = energy["start"] + energy["from_walls"] + energy["from_moves"] - energy["lost"]
        self.assert_close(balance, energy["end"], 1e-9 * max(map(abs, energy.values())))

    def test_cases(self) -> None:
        scenes = sorted(CASES.rglob("*.toml"))
        self.assertTrue(scenes)
        for scene in scenes:
            with self.subTest(case=str(scene.relative_to(CASES))):
                self.check_case(scene)

    def test_examples(self) -> None:
        scenes = sorted(EXAMPLES.glob("*.toml"))
        self.assertTrue(scenes)
        for scene in scenes:
            with self.subTest(example=scene.name):
                self.check_example(scene)
