"""What the tests of the command share. CAROM in the environment names the binary."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CAROM = os.path.abspath(os.environ["CAROM"])
TIMEOUT_S = 60

# The centre runs between 0.5 and 1.5 at speed 1, so the impacts are at 0.5, 1.5, 2.5, ...
SHUTTLE = """
until = 2

[[wall]]
name = "box"
box = [[0, 0], [2, 2]]

[[ball]]
position = [1, 1]
velocity = [1, 0]
radius = 0.5
"""


class CommandCase(unittest.TestCase):
    """Runs the command in a fresh folder that holds SHUTTLE as scene.toml."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("scene.toml", SHUTTLE)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def start(self, arguments, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [CAROM, *arguments.split()], cwd=self.folder, encoding="utf-8", **streams | options
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=TIMEOUT_S)
        self.assertEqual(process.returncode, status, err)
        return subprocess.CompletedProcess(process.args, status, out, err)

    def carom(self, arguments, status=0, **options):
        return self.finish(self.start(arguments, **options), status)

    def assert_refused(self, arguments, message):
        with self.subTest(arguments):
            done = self.carom(arguments, status=2)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, "")
