"""Pictures from `carom run` and `carom bounce`."""

import shutil
import subprocess
from xml.etree import ElementTree

from command_case import CAROM, SHUTTLE, CommandCase

MOVING = """
until = 4
wall = [{ segment = [[0, 0], [0, 2]], velocity = [1, 0] }]
ball = [{ position = [2, 1], radius = 0.5 }]
zone = [{ box = [[4, 0], [6, 2]], absorb = true }]
"""


class SvgTest(CommandCase):
    def elements(self, tag):
        return ElementTree.fromstring(self.read("out.svg")).findall(f".//{{*}}{tag}")

    def texts(self):
        return [element.text for element in self.elements("text")]

    def test_names_stay_text_and_the_report_is_the_same(self):
        self.write("scene.toml", SHUTTLE.replace('"box"', '"<b>壁</b> &"'))
        report = self.carom("run scene.toml --json").stdout
        for option in ("", "--animate"):
            done = self.carom(f"run scene.toml --json --svg out.svg {option}")
            self.assertEqual(done.stdout, report)
            self.assertIn("<b>壁</b> &", self.texts())

    def test_walls_move_and_absorbed_balls_vanish_on_time(self):
        self.write("scene.toml", MOVING)
        self.carom("run scene.toml --svg out.svg --animate")
        (vanishing,) = self.elements("animate")
        self.assertAlmostEqual(float(vanishing.get("keyTimes").split(";")[1]), 2.5 / 4)
        moves = self.elements("animateTransform")
        self.assertEqual([move.get("type") for move in moves], ["translate", "rotate", "translate"])
        for move in moves:
            times = [float(time) for time in move.get("keyTimes").split(";")]
            self.assertEqual((times[0], times[-1], times), (0, 1, sorted(times)))
            self.assertEqual(len(times), len(move.get("values").split(";")))

    def test_a_long_run_is_cut_short_and_says_so(self):
        self.carom("run scene.toml --until 200000 --svg out.svg")
        self.assertLess(len(self.read("out.svg")), 1_000_000)
        self.assertIn("end at time", self.elements("title")[0].text)

    def test_bounce_lists_its_values(self):
        self.carom("bounce --velocity 240,-113 --normal -1,0 --restitution 0.5 --svg out.svg")
        self.assertLessEqual({"v'", "(-120, -113)", "(-120, -56.5)"}, set(self.texts()))

    def test_bad_usage_is_refused(self):
        self.assert_refused("run scene.toml --animate", "needs --svg")
        self.assert_refused("run scene.toml --svg scene.toml", "also the scene file")
        self.assert_refused("run scene.toml --svg absent/out.svg", "cannot be written")

    def test_a_missing_lab_is_named(self):
        alone = shutil.copy(CAROM, self.folder)
        done = subprocess.run(
            [alone, "lab"], env={"PATH": str(self.folder)}, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("./dev lab", done.stderr)
