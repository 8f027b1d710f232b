"""carom ensemble: rows, summary, plots, interruption and refusals."""

import base64
import csv
import io
import json
import math
import signal
import statistics
import time
import xml.etree.ElementTree as ET
import zlib
from pathlib import Path

from command_case import TIMEOUT_S, CommandCase

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SVG = "{http://www.w3.org/2000/svg}"

# A point moves right for 1 unit of time, so it gets into the zone if its speed is over 1.
SLIDE = """
until = 1
ball = [{name = "b", position = [0, 0], velocity = [1, 0], radius = 0}]
zone = [{name = "=<far>, \\"x\\"", box = [[1, -9], [9, 9]], absorb = true},
        {name = "unreached", box = [[-9, -9], [-8, 9]], absorb = true}]
[[ensemble.vary]]
key = "ball.b.velocity.x"
sweep = [0.45, 1.35]
steps = 10
"""
FAR = '=<far>, "x"'

# In a circle, every chord of an orbit is alike: this one leaves at 30 degrees to the normal.
CIRCLE = """
ball = [{position = [0, -0.5], velocity = [1, 0], radius = 0}]
wall = [{name = "rim", circle = {center = [0, 0], radius = 1}}]
ensemble = {count = 2, max_impacts = 30, record = {}}
"""


class EnsembleCase(CommandCase):
    def setUp(self):
        super().setUp()
        for name in ("plinko", "sinai", "period-doubling", "aim-map"):
            self.write(f"{name}.toml", (EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
        self.write("slide.toml", SLIDE)
        self.write("circle.toml", CIRCLE)

    def summary(self, arguments):
        return json.loads(self.carom(f"ensemble {arguments} --json").stdout)

    def rows(self, name):
        return list(csv.DictReader(io.StringIO(self.read(name))))

    def labels(self, name):
        return [text.text for text in ET.fromstring(self.read(name)).iter(SVG + "text")]


class Rows(EnsembleCase):
    def test_threads_paths_and_splits_give_the_same_bytes(self):
        def outputs(options):
            command = "ensemble plinko.toml --count 60 --out r.csv --plot histogram --svg p.svg"
            return self.carom(f"{command} {options}").stdout, self.read("r.csv"), self.read("p.svg")

        whole = outputs("--threads 1")
        self.assertEqual(outputs("--threads 3"), whole)
        self.assertEqual(outputs("--no-vector")[1:], whole[1:])
        first, second = outputs("--range :23")[1], outputs("--range 23:60")[1]
        self.assertEqual(first + second.split("\n", 1)[1], whole[1])
        self.assertNotEqual(outputs("--seed 2")[1], whole[1])
        header = "run,ball.disc.position.x,time,impacts,ended,x,y,vx,vy"
        header += ",energy,displacement_x,displacement_y"
        self.assertEqual(whole[1].splitlines()[0], header)

    def test_the_summary_adds_up_the_rows(self):
        summary = self.summary("plinko.toml --count 20 --no-vector --out r.csv")
        rows = self.rows("r.csv")
        self.assertEqual([int(row["run"]) for row in rows], list(range(20)))
        self.assertEqual(summary["impacts"], sum(int(row["impacts"]) for row in rows))
        self.assertAlmostEqual(summary["time"], sum(float(row["time"]) for row in rows))
        endings = [row["ended"] for row in rows]
        self.assertEqual(summary["ended"], {name: endings.count(name) for name in endings})
        self.assertEqual(summary["paths"], {"vector": 0, "engine": 20})
        self.assertEqual(summary["range"], [0, 20])

    def test_a_member_runs_to_its_row(self):
        for scene, name, status in (("plinko", "m.toml", 0), ("sinai", "m.json", 3)):
            with self.subTest(scene):
                self.carom(f"ensemble {scene}.toml --range 7:8 --out r.csv")
                self.carom(f"ensemble {scene}.toml --member 7 --out {name}")
                report = json.loads(self.carom(f"run {name} --json", status).stdout)
                ball, row = report["balls"][0], self.rows("r.csv")[0]
                self.assertEqual(
                    [report["time"], report["impacts"], *ball["position"], *ball["velocity"]],
                    [float(row[key]) for key in ("time", "impacts", "x", "y", "vx", "vy")],
                )
        self.assertEqual(self.carom("ensemble plinko.toml --member 7").stdout, self.read("m.toml"))

    def test_an_interrupted_ensemble_goes_on(self):
        scene = "ensemble plinko.toml --count 1e12"
        process = self.start(f"{scene} --out a.csv --json")
        deadline = time.monotonic() + TIMEOUT_S
        while not any(part.stat().st_size for part in self.folder.glob(".carom-*.part")):
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)
        process.send_signal(signal.SIGINT)
        done = self.finish(process, status=3)
        runs = json.loads(done.stdout)["runs"]
        self.assertIn(f"--range {runs}:1000000000000", done.stderr)
        kept = self.rows("a.csv")
        self.assertEqual(len(kept), runs)
        self.carom(f"{scene} --range {runs}:{runs + 3} --out b.csv")
        self.carom(f"{scene} --range {runs - 3}:{runs + 3} --out c.csv")
        self.assertEqual(kept[-3:] + self.rows("b.csv"), self.rows("c.csv"))

    def test_hits(self):
        self.carom("ensemble circle.toml --hits h.csv")
        rows = self.rows("h.csv")
        header = "run,number,time,ball,other,x,y,vx,vy,spin,normal_x,normal_y,phase"
        self.assertEqual(",".join(rows[0]), header)
        self.assertEqual(len(rows), 60)
        self.assertEqual([rows[31][key] for key in ("run", "number", "other")], ["1", "1", "rim"])
        self.assertAlmostEqual(float(rows[31]["time"]), 1.5 * math.sqrt(3))

    def test_names_stay_text(self):
        self.carom("ensemble slide.toml --out r.csv --plot histogram --svg p.svg")
        self.assertEqual(self.rows("r.csv")[-1]["ended"], "'" + FAR)
        self.assertIn(FAR, self.labels("p.svg"))


class Summary(EnsembleCase):
    def test_wilson_intervals(self):
        # The roots of (p - k/n)^2 = z^2 p (1 - p) / n for 4 and for 0 of 10.
        shares = self.summary("slide.toml")["shares"]
        for name, expected in ((FAR, (0.4, 0.16818, 0.68733)), ("unreached", (0, 0, 0.27753))):
            for key, value in zip(("share", "low", "high"), expected, strict=True):
                self.assertAlmostEqual(shares[name][key], value, places=5)

    def test_failed_runs_are_counted(self):
        vary = '[[ensemble.vary]]\nkey = "ball.b.mass"\nsweep = [1, -1]\nsteps = 2\n'
        self.write("bad.toml", SLIDE + vary)
        self.assertEqual(self.summary("bad.toml")["ended"]["invalid"], 10)
        self.assertRegex(self.carom("ensemble bad.toml").stdout, "first invalid: run 1: .*mass")

    def test_the_free_path_and_its_error(self):
        vary = 'vary = [{key = "ball.ball0.position.y", sweep = [0.6, 0.8], steps = 2}]'
        self.write("two.toml", CIRCLE.replace("record = {}", vary))
        path = self.summary("two.toml --measure free-path")["mean_free_path"]
        chords = [1.6, 1.2]
        self.assertAlmostEqual(path["value"], statistics.mean(chords))
        self.assertAlmostEqual(path["standard_error"], statistics.stdev(chords) / math.sqrt(2))

    def test_the_exponents_differ_by_the_time_of_a_flight(self):
        summary = self.summary("sinai.toml --count 3 --until 100 --measure lyapunov")
        per_time, per_impact = (summary["lyapunov"][key] for key in ("per_time", "per_impact"))
        self.assertGreater(per_time["value"], 3 * per_time["standard_error"])
        flight = summary["time"] / summary["impacts"]
        self.assertAlmostEqual(per_impact["value"] / per_time["value"], flight, delta=0.02)


class Plots(EnsembleCase):
    def test_histograms(self):
        bins = self.summary("slide.toml --plot histogram")["plot"]["bins"]
        counts = [(each["ended"], each["count"]) for each in bins]
        self.assertEqual(counts, [(FAR, 4), ("unreached", 0), ("until", 6)])

        options = "--plot histogram --of x --bins 7 --svg p.svg --out r.csv"
        bins = self.summary(f"plinko.toml --count 50 {options}")["plot"]["bins"]
        places = [float(row["x"]) for row in self.rows("r.csv")]
        counts = [sum(each["from"] <= x < each["to"] for x in places) for each in bins]
        self.assertEqual([each["count"] for each in bins], counts)
        self.assertEqual((len(bins), sum(counts)), (7, 50))
        self.assertIn("x at the end", self.labels("p.svg"))

    def test_maps(self):
        vary = '[[ensemble.vary]]\nkey = "ball.b.position.x"\nsweep = [0.2, 0]\nsteps = 2\n'
        self.write("map.toml", SLIDE + vary)
        grid = self.summary("map.toml --plot map --svg p.svg")["plot"]["grid"]
        self.assertEqual(grid, [["until"] * 6 + [FAR] * 4, ["until"] * 4 + [FAR] * 6])
        self.assertLessEqual({FAR, "until", "ball.b.position.x"}, set(self.labels("p.svg")))
        grid = self.summary("map.toml --plot map --of x --svg p.svg")["plot"]["grid"]
        self.assertAlmostEqual(grid[1][2], 0.2 + 0.65)

    def test_one_bounce_a_cycle_is_one_cell(self):
        # The flight lasts 2 pi, so the ball leaves at speed pi; the plate then rises at pi / 3.
        scene = "period-doubling.toml --range 0:1 --until 1400 --svg p.svg"
        for kind, x in (("bifurcation", 1.5), ("section", math.acos(math.pi / 3 / 1.5))):
            with self.subTest(kind):
                plot = self.summary(f"{scene} --plot {kind} --bins 50 --limits 0,5")["plot"]
                axis = plot["x"]
                column = int((x - axis["low"]) / (axis["high"] - axis["low"]) * 50)
                self.assertGreater(plot["points"], 10)
                self.assertEqual(plot["grid"][int(10 * math.pi)][column], plot["points"])

    def test_no_runs_still_make_a_picture(self):
        for scene, kind in (
            ("slide", "histogram"),
            ("sinai", "histogram"),
            ("aim-map", "map"),
            ("aim-map", "map --of time"),
            ("period-doubling", "bifurcation"),
            ("circle", "section"),
        ):
            with self.subTest(scene=scene, kind=kind):
                summary = self.summary(f"{scene}.toml --range 0:0 --plot {kind} --svg p.svg")
                self.assertEqual((summary["runs"], summary["ended"]), (0, {}))
                self.assertIn("0 runs", " ".join(self.labels("p.svg")))

    def test_a_triangle_in_a_circle_is_three_cells(self):
        plot = self.summary("circle.toml --plot section --bins 10 --svg p.svg")["plot"]
        # The sine is 0.5, and the impacts are at 90, 210 and 330 degrees.
        self.assertEqual(plot["grid"][7], [0, 0, 20, 0, 0, 20, 0, 0, 0, 20])
        self.assertEqual(plot["points"], 60)
        image = ET.fromstring(self.read("p.svg")).find(SVG + "image")
        png = base64.b64decode(image.get("href").split(",")[1])
        pixels = zlib.decompress(png[png.index(b"IDAT") + 4 : -16])
        self.assertEqual(pixels.hex(), "00" * 12 + "00" + "00f00f000f" + "00" * 42)


class ZonesNamedLikeCauses(EnsembleCase):
    """Of the speeds -8, -7, ..., 1, only the last takes the ball to the zone on its right."""

    def write_scene(self, zone: str, top: str = "") -> None:
        self.write(
            "s.toml",
            f"""{top}
            ball = [{{name = "b", position = [0, 0], radius = 0, velocity = [0, 0.001]}}]
            zone = [{{name = "{zone}", box = [[1, -9], [9, 9]], absorb = true}}]
            ensemble.vary = [{{key = "ball.b.velocity.x", sweep = [-8, 1], steps = 10}}]""",
        )

    def test_failures_are_counted_apart(self) -> None:
        self.write_scene("escaped")
        summary = self.summary("s.toml --out r.csv --plot histogram --svg p.svg")
        cause = "escaped (no zone)"
        self.assertEqual(summary["ended"], {"escaped": 1, cause: 9})
        self.assertEqual(summary["shares"]["escaped"]["share"], 0.1)
        self.assertEqual(summary["first_failures"], {cause: {"run": 0, "message": ""}})
        self.assertEqual([row["ended"] for row in self.rows("r.csv")], [cause] * 9 + ["escaped"])
        bars = [(each["ended"], each["count"]) for each in summary["plot"]["bins"]]
        self.assertEqual(bars, [("escaped", 1), (cause, 9)])

    def test_a_zone_is_no_failure(self) -> None:
        for name in ("escaped", "crushed", "invalid", "resting", "max_impacts"):
            self.write_scene(name, "until = 5")
            summary = self.summary("s.toml")
            self.assertEqual(summary["ended"], {name: 1, "until": 9})
            self.assertEqual(summary["first_failures"], {})


class Refusals(EnsembleCase):
    def test_bad_input_writes_nothing(self):
        before = self.files()
        for arguments, message in (
            ("scene.toml", "no [ensemble]"),
            ("slide.toml --count 0", "--count must be"),
            ("slide.toml --count 1.5", "--count must be"),
            ("slide.toml --threads 0", "--threads must be"),
            ("slide.toml --until -1", "--until must be"),
            ("slide.toml --range 5", "FIRST:END"),
            ("slide.toml --range 5:4", "FIRST:END"),
            ("slide.toml --range 0:11", "10, the count"),
            ("slide.toml --measure entropy", "free-path"),
            ("slide.toml --hits h.csv", "[ensemble.record]"),
            ("slide.toml --svg p.svg", "needs --plot"),
            ("slide.toml --plot histogram", "needs --svg"),
            ("slide.toml --plot histogram --svg r.csv", "choose another file"),
            ("slide.toml --json --plot pie", "histogram, map"),
            ("slide.toml --json --plot histogram --of colour", "choose one of"),
            ("slide.toml --json --plot histogram --of x --limits 1,1", "limits"),
            ("slide.toml --json --plot map", "needs two"),
            ("slide.toml --json --plot section", "[ensemble.record]"),
            ("circle.toml --json --plot bifurcation", "sweep"),
            ("circle.toml --json --plot histogram --of phase", "oscillates"),
            ("slide.toml --member 1", ".toml or .json"),
        ):
            self.assert_refused(f"ensemble {arguments} --out r.csv", message)
        self.assert_refused("ensemble slide.toml --member 1 --out slide.toml", "the scene file")
        self.assertEqual(self.files(), before)
