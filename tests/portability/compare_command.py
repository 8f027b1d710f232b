"""Holds another platform's command, PORT, to the native one, CAROM, byte for byte."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from contextlib import chdir
from pathlib import Path
from subprocess import PIPE

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
NATIVE = [os.environ["CAROM"]]
PROGRAM = os.environ["PORT"]
PORT = ["wine", PROGRAM] if PROGRAM.endswith(".exe") else [PROGRAM]
TIMEOUT_S = 120

# Exact impacts at first, and then a cluster that is large enough for the vector sweeps.
PILE = """
gravity = [0, -9.81]
until = 1.2
wall = [{box = [[0, 0], [3, 6]]}]

[[ball]]
count = 400
region = [[0.1, 0.1], [2.9, 2.5]]
layout = "random"
radius = 0.045
restitution = 0.2
friction = 0.3
"""


class AnyPort(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)

    def call(self, program: list[str], words: str, status: int = 0) -> tuple[bytes, bytes]:
        done = subprocess.run([*program, *words.split()], capture_output=True, timeout=TIMEOUT_S)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout, done.stderr

    def assert_alike(self, words: str, *files: str, status: int = 0) -> None:
        """The streams agree, and so do the files, which the port has to replace."""
        wanted = self.call(NATIVE, words, status)
        written = {Path(name): Path(name).read_bytes() for name in files}
        for path in written:
            path.write_text("old")
        self.assertEqual(self.call(PORT, words, status), wanted)
        for path, content in written.items():
            self.assertTrue(path.read_bytes() == content, f"{path} differs")
        self.assertEqual(list(Path().rglob("*.part")), [])

    def test_every_example_runs_alike(self) -> None:
        scenes = [*Path().glob("*.toml"), *Path("import").glob("*.toml")]
        self.assertGreater(len(scenes), 10)
        for scene in scenes:
            with self.subTest(scene):
                self.assert_alike(f"run {scene} --until 1 --json --events e.csv", "e.csv")

    def test_a_snapshot_goes_on_bit_for_bit_in_both_directions(self) -> None:
        Path("pile.toml").write_text(PILE)
        self.call(NATIVE, "run pile.toml --contacts whole.csv --save whole")
        self.assertGreater(len(Path("whole.csv").read_text().splitlines()), 400)
        for first, second in [(PORT, NATIVE), (NATIVE, PORT)]:
            self.call(first, "run pile.toml --until 0.9 --save half --threads 2")
            self.call(second, "run --resume half --until 1.2 --contacts cut.csv --save cut")
            self.assertEqual(Path("cut.csv").read_text(), Path("whole.csv").read_text())
            self.assertTrue(Path("cut").read_bytes() == Path("whole").read_bytes())

    def test_ensembles_agree(self) -> None:
        for scene in ["plinko.toml", "sinai-table.toml"]:
            words = f"ensemble {scene} --count 200 --threads 2 --json --out runs.csv"
            self.assert_alike(words, "runs.csv")

    def test_a_plot_holds_a_png(self) -> None:
        self.call(PORT, "ensemble lemon-table.toml --count 8 --plot section --svg plot.svg")
        (image,) = re.findall(r'base64,([^"]+)', Path("plot.svg").read_text())
        self.assertRegex(base64.b64decode(image, validate=True), rb"(?s)^\x89PNG\r\n.*IDAT.*IEND")

    def test_imports_agree(self) -> None:
        Path("excel.csv").write_bytes(
            "name,x,y,radius\r\n€é,2.2250738585072011e-308,.1e1,1.\r\n".encode("cp1252")
        )
        for name in ["import/board.svg", "import/marble-run.svg", "excel.csv"]:
            self.assert_alike(f"import {name}")

    def test_names_may_be_japanese(self) -> None:
        Path("場面").mkdir()
        Path("場面/玉🎱.csv").write_text("name,x,y,vx,radius\n赤,0,0,1,0.1\n", "utf-8")
        scene = 'until = 2\nball = [{csv = "玉🎱.csv"}]\nwall = [{line = [[1, 0], [1, 1]]}]'
        Path("場面/表.toml").write_text(scene, "utf-8")
        words = "run 場面/表.toml --bodies 赤 --events 場面/衝突.csv --save 続き"
        self.assert_alike(words, "場面/衝突.csv", "続き")
        self.assertIn("impact,赤", Path("場面/衝突.csv").read_text("utf-8"))
        self.assert_alike("run --resume 続き --until 3")
        self.assert_alike("run 無い.toml", status=2)

    def test_streams_and_devices_are_written_directly(self) -> None:
        self.assert_alike("run falling-ball.toml --events - --save /dev/null")
        self.assert_alike("run falling-ball.toml --save -", status=2)

    def test_a_refused_run_spares_the_old_files(self) -> None:
        Path("e.csv").write_text("old")
        self.assert_alike("run falling-ball.toml --events e.csv --svg absent/a.svg", status=2)
        self.assert_alike("run falling-ball.toml --save ./falling-ball.toml", status=2)
        self.assertEqual(Path("e.csv").read_text(), "old")

    def test_deep_nesting_is_refused(self) -> None:
        Path("deep.toml").write_text("ball = " + "[" * 100_000)
        Path("deep.svg").write_text("<svg>" + "<g>" * 100_000 + "</g>" * 100_000 + "</svg>")
        self.assert_alike("run deep.toml", status=2)
        self.assert_alike("import deep.svg", status=2)

    def test_ctrl_c_leaves_a_report_and_whole_files(self) -> None:
        words = "run gas.toml --until 1e12 --json --events - --save stopped"
        process = subprocess.Popen([*PORT, *words.split()], stdout=PIPE, stderr=PIPE)
        self.enterContext(process)
        self.addCleanup(process.kill)
        assert process.stdout
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=TIMEOUT_S)[0].splitlines()[-1])
        self.assertEqual((process.returncode, report["stopped"]), (3, "interrupted"))
        resumed, _ = self.call(NATIVE, f"run --resume stopped --until {report['time']!r} --json")
        self.assertEqual(json.loads(resumed)["balls"], report["balls"])


class Windows(AnyPort):
    def test_names_that_differ_in_case_are_one_file(self) -> None:
        _, message = self.call(PORT, "run falling-ball.toml --events é.csv --contacts É.CSV", 2)
        self.assertIn(b"is also the file of --events", message)

    def test_nul_takes_any_number_of_outputs(self) -> None:
        before = set(Path().iterdir())
        self.call(PORT, r"run import\board.toml --events NUL --save nul")
        self.assertEqual(set(Path().iterdir()), before)

    def test_a_redirected_report_is_not_replaced(self) -> None:
        shutil.copy(PROGRAM, "carom.exe")
        shell = ["wine", "cmd", "/c", "carom", "run", "falling-ball.toml", "--events"]
        self.assertIn(b"where the report", self.call(shell, "a.csv > a.csv", 2)[1])
        self.call(shell, "- > log")
        wanted, _ = self.call(NATIVE, "run falling-ball.toml --events -")
        self.assertEqual(Path("log").read_bytes(), wanted)

    def test_the_lab_gets_the_arguments_and_gives_the_exit_status(self) -> None:
        carom = ["wine", shutil.copy(PROGRAM, "import/carom.exe")]
        self.assertIn(b"neither beside carom", self.call(carom, "lab", 1)[1])
        # A second copy stands in for the lab, and names the argument that it does not know.
        shutil.copy(PROGRAM, "import/carom-lab.exe")
        word = '玉 \\"a" b\\'
        self.assertIn(f": {word};", self.call([*carom, "lab", word], "", 2)[1].decode())


if __name__ == "__main__":
    unittest.main()
