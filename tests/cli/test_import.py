"""Drawings and tables through the command."""

import json

from command_case import CommandCase

DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<circle id="peg" cx="5" cy="5" r="1"/><text id="title">Hello</text></svg>"""


class ImportTest(CommandCase):
    def setUp(self):
        super().setUp()
        self.write("board.svg", DRAWING)
        self.write("balls.csv", "Name;X;Y;VX;Radius\r\ncue;0,5;5;1;0,5\r\n")
        self.write(
            "both.toml", 'until = 4\n[[wall]]\nsvg = "board.svg"\n[[ball]]\ncsv = "balls.csv"\n'
        )

    def test_a_drawing_becomes_named_walls_and_a_warning(self):
        done = self.carom("import board.svg")
        self.assertIn('name = "peg"', done.stdout)
        self.assertIn("title", done.stderr)

    def test_an_imported_ball_bounces_off_an_imported_peg(self):
        report = json.loads(self.carom("run both.toml --json").stdout)
        # Its centre turns at 3.5, after 3 units of time.
        self.assertEqual(report["balls"][0]["position"], [2.5, 5])

    def test_columns_are_named_in_order_or_by_title(self):
        self.write("spots.dat", "n a b\n7 1 2\n")
        for columns in ("_,y,x", "x=b,y=a"):
            done = self.carom(f"import spots.dat --radius 1 --columns {columns}")
            self.assertIn("position = [2, 1]", done.stdout)
        self.assert_refused("import spots.dat --columns x", "must name x and y")
        self.assert_refused("import board.svg --columns x,y", "only for a table")

    def test_a_heading_in_degrees_gets_a_warning(self):
        self.write(
            "aim.toml",
            "until = 1\nball = [{position = [0, 0], radius = 1, speed = 1, heading = 90}]",
        )
        self.assertIn('"90 deg"', self.carom("run aim.toml").stderr)

    def test_no_output_replaces_an_imported_file(self):
        self.assert_refused("run both.toml --svg board.svg", "imports")
        self.assert_refused("ensemble both.toml --count 1 --out balls.csv", "imports")
        self.assertEqual(self.read("board.svg"), DRAWING)
