"""Observables, their plot, extended XYZ, and the warning about walls that a wrap cuts."""

import csv
import io
import math
from xml.etree import ElementTree

from command_case import CommandCase

GAS = """
wrap = [[0, 0], [10, 10]]
until = 2
ball = [{ count = 50, region = [[0, 0], [10, 10]], radius = 0.3, temperature = 3 }]
"""

CELL = """
wrap = [[0, 0], [1, 1]]
until = 5
ball = [{ name = "p", position = [0.5, 0.5], radius = 0.01, mass = 3, speed = 2 }]
ensemble = { count = 200 }
"""
PEG = '[[wall]]\nname = "peg"\ncircle = { center = [0, 0], radius = 0.3 }\nsolid = true\n'


class ObservablesTest(CommandCase):
    def rows(self, name):
        return list(csv.DictReader(io.StringIO(self.read(name))))

    def test_a_row_for_each_interval(self):
        self.write("gas.toml", GAS)
        plain = self.carom("run gas.toml --json").stdout
        self.assertEqual(
            self.carom("run gas.toml --json --observables o.csv --every 0.5").stdout, plain
        )
        rows = self.rows("o.csv")
        self.assertEqual([row["time"] for row in rows], ["0.5", "1", "1.5", "2"])
        for row in rows:
            self.assertAlmostEqual(float(row["temperature"]), 3)
            self.assertAlmostEqual(float(row["kinetic_energy"]), 3 * 49)
            self.assertAlmostEqual(float(row["area_fraction"]), 50 * math.pi * 0.09 / 100)
            self.assertGreater(float(row["pressure"]), 50 * 3 / 100)

    def test_without_a_wrap_there_is_no_pressure(self):
        self.carom("run scene.toml --observables o.csv --every 0.25 --until 0.25")
        self.assertEqual(
            self.read("o.csv").splitlines(),
            [
                "time,temperature,kinetic_energy,momentum_x,momentum_y,mean_square_displacement,impacts",
                "0.25,0,0.5,1,0,0.0625,0",
            ],
        )
        self.assert_refused("run scene.toml --plot pressure --every 1 --svg p.svg", "periodic box")
        self.assert_refused("run scene.toml --plot heat --every 1 --svg p.svg", "no observable")
        self.assert_refused("run scene.toml --plot impacts --every 1", "needs --svg")
        self.assert_refused("run scene.toml --observables p.csv", "--every DT")
        self.assert_refused("run scene.toml --observables p.xyz --every 1", ".csv")
        self.assertEqual(self.files(), ["o.csv", "scene.toml"])

    def test_a_long_plot_stays_small(self):
        self.write("gas.toml", GAS)
        self.carom("run gas.toml --every 2e-4 --plot pressure,temperature --svg p.svg")
        texts = set(ElementTree.fromstring(self.read("p.svg")).itertext())
        self.assertLessEqual({"pressure", "temperature", "time (means of 8 samples)"}, texts)
        self.assertLess(len(self.read("p.svg")), 100_000)

    def test_xyz_has_a_frame_for_each_time(self):
        self.carom("run scene.toml --states s.XYZ --every 1")
        lines = self.read("s.XYZ").splitlines()
        self.assertEqual(lines[0::3], ["1", "1", "1"])
        self.assertIn('pbc="F F F" Time=1 ', lines[4])
        self.assertEqual(
            [float(word) for word in lines[5].split()[1:]], [1, 1, 0, -1, 0, 0, 0.5, 1, 0, 0]
        )

    def test_a_wall_across_the_edge_gets_a_warning(self):
        self.write("cut.toml", CELL + PEG)
        for command in ("run", "ensemble"):
            self.assertRegex(
                self.carom(f"{command} cut.toml").stderr, r'cut.toml:6: .*"peg".*wrap_walls'
            )
        self.write("turning.toml", "wrap_walls = true" + CELL + PEG + "rotate = { rate = 1 }")
        self.assertIn("turns or drifts", self.carom("run turning.toml").stderr)
        self.write("whole.toml", "wrap_walls = true" + CELL + PEG)
        self.write("floor.toml", CELL + "wall = [{ segment = [[-1, 0.2], [2, 0.2]] }]")
        for name in ("whole", "floor"):
            self.assertEqual(self.carom(f"run {name}.toml").stderr, "")

    def test_ensemble_rows_have_energy_and_displacement_on_both_paths(self):
        self.write("free.toml", CELL)
        self.carom("ensemble free.toml --out free.csv")
        for row in self.rows("free.csv"):
            self.assertAlmostEqual(float(row["energy"]), 6)
            self.assertAlmostEqual(float(row["displacement_x"]), 5 * float(row["vx"]))
        self.write(
            "pegs.toml", "wrap_walls = true\ngravity = [0, -1]" + CELL + PEG + "friction = 1"
        )
        self.assertRegex(
            self.carom("ensemble pegs.toml --json --out a.csv").stdout, r'"vector": (200|1\d\d)'
        )
        self.carom("ensemble pegs.toml --no-vector --out b.csv")
        self.assertEqual(self.read("a.csv"), self.read("b.csv"))
