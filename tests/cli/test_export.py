"""`carom lab --export`, always without a display."""

import os
import struct
import subprocess
from xml.etree import ElementTree

from command_case import SHUTTLE, CommandCase

DISPLAYS = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
HEADLESS = {name: value for name, value in os.environ.items() if name not in DISPLAYS}


class ExportTest(CommandCase):
    def lab(self, arguments, status=0, **variables):
        return self.carom(f"lab {arguments}", status, env=HEADLESS | variables)

    def test_svg_keeps_names_as_text(self):
        self.write("scene.toml", SHUTTLE.replace('"box"', '"<壁>"'))
        self.lab("scene.toml --export out.svg")
        self.assertIn("<壁>", list(ElementTree.fromstring(self.read("out.svg")).itertext()))

    def test_png_of_each_view_has_the_size_asked_for(self):
        for view in ("vectors", "simulation", "frames", "friction", "momentum", "gas"):
            self.lab(f"--view {view} --size 641x400 --export out.png")
            header = (self.folder / "out.png").read_bytes()[16:24]
            self.assertEqual(struct.unpack(">II", header), (641, 400))

    def test_films_have_every_frame(self):
        for name in ("out.gif", "out.mp4"):
            self.lab(f"scene.toml --size 481x301 --fps 10 --duration 0.5 --export {name}")
            probe = "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0"
            self.assertEqual(int(subprocess.check_output([*probe.split(), self.folder / name])), 5)

    def test_a_gif_plays_at_its_true_speed_at_any_rate(self):
        # Viewers slow a frame of under two hundredths of a second to a tenth.
        self.assertIn(
            "50 frames", self.lab("--size 200x200 --fps 120 --duration 1 --export a.gif").stderr
        )
        probe = "ffprobe -v error -show_entries packet=duration_time -of csv=p=0"
        delays = subprocess.check_output([*probe.split(), self.folder / "a.gif"]).split()
        self.assertEqual([float(delay) for delay in delays], [0.02] * 50)

    def test_a_file_shows_no_state_and_can_be_japanese(self):
        self.lab("--export en.svg")
        self.lab("--export ja.svg --language ja --graphs")
        self.assertNotIn("paused", self.read("en.svg"))
        self.assertIn("運動量", self.read("ja.svg"))

    def test_without_ffmpeg_the_old_file_stays(self):
        self.write("out.gif", "old")
        self.assertIn("needs ffmpeg", self.lab("--export out.gif", 1, PATH=str(self.folder)).stderr)
        self.assertEqual((self.read("out.gif"), self.files()), ("old", ["out.gif", "scene.toml"]))

    def test_without_a_display_it_suggests_an_export(self):
        self.assertIn("--export", self.lab("", 1).stderr)

    def test_bad_usage_is_refused(self):
        self.assert_refused("lab --export out.bmp", ".svg, .png, .gif or .mp4")
        self.assert_refused("lab --view side --export out.png", "--view")
        self.assert_refused("lab --view vectors --preset 9 --export out.png", "--preset")
        self.assert_refused("lab --size 10x10 --export out.png", "--size")
        self.assert_refused("lab absent.toml --export out.png", "absent.toml")
        self.assertEqual(self.files(), ["scene.toml"])
