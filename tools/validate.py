"""Measure the table of docs/validation.md with the command, and print it.

Exits with 1 if a value is off by more than four standard errors plus the leeway of its row.
"""

import argparse
import csv
import json
import math
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
BATCHES = 20

Estimate = tuple[float, float]
"""A value and its standard error."""


@dataclass(frozen=True)
class Output:
    scene: dict[str, Any]
    report: dict[str, Any]
    rows: list[dict[str, str]]

    def column(self, name: str) -> list[float]:
        return [float(row[name]) for row in self.rows]


@dataclass(frozen=True)
class Check:
    quantity: str
    expected: float
    leeway: float
    """The expected value's own error, its last digit, or what its theory leaves out."""
    source: str
    scene: str
    command: str
    measure: Callable[[Output], Estimate]
    quick: str | None = None
    """The options that shorten it for the tests; None leaves it out of them."""


def mean_of(values: Sequence[float]) -> Estimate:
    return statistics.fmean(values), statistics.stdev(values) / math.sqrt(len(values))


def mean_over_time(values: Sequence[float]) -> Estimate:
    """By batch means, after a first tenth in which the run settles."""
    size = len(values) * 9 // 10 // BATCHES
    kept = values[-size * BATCHES :]
    return mean_of([statistics.fmean(kept[k : k + size]) for k in range(0, len(kept), size)])


def reduced_pressure(out: Output) -> Estimate:
    pairs = zip(out.column("pressure"), out.column("temperature"), strict=True)
    return mean_over_time([pressure / temperature for pressure, temperature in pairs])


def diffusion(out: Output) -> Estimate:
    ways = zip(out.column("displacement_x"), out.column("displacement_y"), strict=True)
    return mean_of([(x * x + y * y) / (4 * out.scene["until"]) for x, y in ways])


def lyapunov(out: Output) -> Estimate:
    found = out.report["lyapunov"]["per_time"]
    return found["value"], found["standard_error"]


def free_path(out: Output) -> Estimate:
    found = out.report["mean_free_path"]
    return found["value"], found["standard_error"]


def focal_product(out: Output) -> Estimate:
    """The product's widest swing, over its size."""
    states = zip(*(out.column(name) for name in ("x", "y", "vx", "vy")), strict=True)
    products = [((x - 3) * vy - y * vx) * ((x + 3) * vy - y * vx) for x, y, vx, vy in states]
    return (max(products) - min(products)) / abs(products[0]), 0


def landing(out: Output) -> Estimate:
    return out.report["balls"][0]["position"][0], 0


def haff_time(out: Output) -> Estimate:
    """Over that of Enskog's theory: 4 / ((1 - e^2) nu), with Henderson's contact value."""
    ball = out.scene["ball"][0]
    density = ball["count"] / out.scene["wrap"][1][0] ** 2
    fraction = density * math.pi * ball["radius"] ** 2
    contact = (1 - 7 * fraction / 16) / (1 - fraction) ** 2
    frequency = 4 * ball["radius"] * density * contact * math.sqrt(math.pi * ball["temperature"])
    theory = 4 / ((1 - ball["restitution"] ** 2) * frequency)
    start = ball["temperature"] * (ball["count"] - 1)
    times = [out.scene["until"] / (math.sqrt(start / end) - 1) for end in out.column("energy")]
    return mean_of([time / theory for time in times])


def jammed_fraction(out: Output) -> Estimate:
    def covered(time: float) -> float:
        return math.pi * math.fsum(
            ball["count"] * (ball["radius"] + ball["grow"]["rate"] * time) ** 2
            for ball in out.scene["ball"]
        )

    return mean_of([covered(time) / out.scene["wrap"][1][0] ** 2 for time in out.column("time")])


def temperature(out: Output) -> Estimate:
    return mean_over_time(out.column("temperature"))


def height(out: Output) -> Estimate:
    return mean_over_time(out.column("y"))


def share_above_3(out: Output) -> Estimate:
    return mean_over_time([float(y > 3) for y in out.column("y")])


OBSERVE = "run --observables rows.csv --every 10"
STATES = "run --states rows.csv --every 10"
RUNS = "ensemble --out rows.csv"
LI = "Li et al., J. Chem. Phys. 157, 234111"
CGS = "Cvitanović, Gaspard and Schreiber, Chaos 2, 85"

# fmt: off
CHECKS = [
    Check("P d² / T of 72 hard discs at area fraction 0.70", 8.5517, 0.001, LI,
          "validation/hard-discs-72", OBSERVE, reduced_pressure),
    Check("The same of 224 at 0.67", 7.9795, 0.001, LI,
          "validation/hard-discs-224", OBSERVE, reduced_pressure),
    Check("Diffusion in a triangular Lorentz gas", 0.25, 0.005, CGS,
          "validation/lorentz-gas", RUNS, diffusion, "--count 200"),
    Check("Its Lyapunov exponent", 1.760, 0.002, CGS,
          "validation/lorentz-gas", "ensemble --count 400 --measure lyapunov", lyapunov),
    Check("Lyapunov exponent of a stadium", 0.43, 0.005, "Carom's own, with exact arcs",
          "validation/stadium", "ensemble --measure lyapunov", lyapunov),
    Check("Swing of the product of the angular momenta about an ellipse's foci", 0, 1e-9,
          "Closed form", "validation/ellipse", STATES, focal_product, "--until 2000"),
    Check("Range of a baseball, in m", 99.31, 0.005, "Runge-Kutta",
          "validation/baseball", "run", landing, ""),
    Check("Mean free path on Sinai's table", math.pi * (1 - math.pi / 16) / (4 + math.pi / 2), 0,
          "Santaló's formula", "sinai", "ensemble --count 2000 --measure free-path", free_path),
    Check("Cooling time of an inelastic gas, over Enskog's", 1, 0.005, "Haff's law",
          "validation/cooling-gas", RUNS, haff_time),
    Check("Area fraction at which a mixture of two sizes jams", 0.842, 0.005,
          "O'Hern et al., Phys. Rev. E 68, 011306", "validation/jamming", RUNS, jammed_fraction),
    Check("Temperature of a gas within walls at 2", 2, 0, "Equilibrium",
          "validation/heated-wall", OBSERVE, temperature, "--until 1000"),
    Check("Mean height of an atmosphere, T / m g", 1.5, 0, "The barometric law",
          "validation/atmosphere", STATES, height, "--until 100"),
    Check("Its share above twice that height", math.exp(-2), 0, "The barometric law",
          "validation/atmosphere", STATES, share_above_3),
]
# fmt: on


def run(program: Path, check: Check, more: str) -> Output:
    scene = EXAMPLES / f"{check.scene}.toml"
    verb, *options = check.command.split()
    with tempfile.TemporaryDirectory() as folder:
        words = [str(program), verb, str(scene), "--json", *options, *more.split()]
        done = subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, check=True)
        file = Path(folder) / "rows.csv"
        lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    keys = tomllib.loads(scene.read_text(encoding="utf-8"))
    return Output(keys, json.loads(done.stdout), list(csv.DictReader(lines)))


def with_error(value: float, error: float) -> str:
    if error == 0:
        return f"{value:.0e}" if value < 1e-6 else f"{value:.5g}"
    digits = 1 - math.floor(math.log10(error))
    return f"{value:.{digits}f} ± {error:.{digits}f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the carom command")
    parser.add_argument("scenes", nargs="*", help="only the scenes with one of these in their name")
    parser.add_argument("--quick", action="store_true", help="only a few rows, from short runs")
    arguments = parser.parse_args()

    checks = [
        check
        for check in CHECKS
        if any(name in check.scene for name in arguments.scenes or [""])
        and not (arguments.quick and check.quick is None)
    ]
    if not checks:
        parser.error("no row has such a scene")
    print("| Quantity | Expected | Source | Carom | Scene | Command |\n|---|---|---|---|---|---|")
    failures = []
    for check in checks:
        more = (check.quick or "") if arguments.quick else ""
        value, error = check.measure(run(arguments.program.resolve(), check, more))
        if not abs(value - check.expected) <= 4 * error + check.leeway:
            failures.append(check.quantity)
        cells = [
            check.quantity,
            f"{check.expected:.5g}" + (f" ± {check.leeway:g}" if check.leeway else ""),
            check.source,
            with_error(value, error),
            f"[{Path(check.scene).name}](../examples/{check.scene}.toml)",
            f"`{check.command} {more}".strip() + "`",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    for quantity in failures:
        print(f"off by more than its error: {quantity}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
