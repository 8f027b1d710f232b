"""Run clang-tidy over a build's sources, several to a translation unit.

Nearly all of clang-tidy's time goes in library headers, so sources that share a folder and
compiler options are linted as one unit, which reads those headers once.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAB = ROOT / "apps" / "lab"
COMPILE_ERROR = re.compile(r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    sources: list[Path]
    options: tuple[str, ...]


def options_of(command: str) -> tuple[str, ...]:
    """The options that decide what the code means; warnings are the compiler's job."""
    words = shlex.split(command)
    return tuple(
        word
        for before, word in zip(words, words[1:], strict=False)
        if word.startswith(("-I", "-D", "-std=", "-isystem", "-fPI")) or before == "-isystem"
    )


def group_of(source: Path) -> Path:
    """The lab's many folders all read Qt's headers, the slowest of all, so they count as one."""
    return LAB if source.is_relative_to(LAB) else source.parent


def is_ours(source: Path, build: Path) -> bool:
    """Neither generated nor nanobind's, which comes as source in a virtual environment."""
    return not source.is_relative_to(build) and "site-packages" not in source.parts


def units_of(build: Path) -> list[Unit]:
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if is_ours(source, build):
            groups[group_of(source), options_of(entry["command"])].append(source)
    units = [Unit(sorted(sources), options) for (_, options), sources in groups.items()]
    return sorted(units, key=lambda unit: -len(unit.sources))


def run_tidy(unit: Unit) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(f'#include "{source}"\n' for source in unit.sources)
        joined.flush()
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", joined.name]
        command += ["--", "-w", "-ferror-limit=0", *unit.options, "-UNDEBUG"]
        return subprocess.run(command, capture_output=True, text=True, check=False)


def findings(unit: Unit) -> str:
    """What clang-tidy objects to; empty if nothing."""
    result = run_tidy(unit)
    broken = {Path(name) for name in COMPILE_ERROR.findall(result.stdout)}
    if broken and len(unit.sources) > 1:
        # Private names of two sources may clash. Those sources get a unit of their own.
        apart = [source for source in unit.sources if source in broken]
        if len(apart) in (0, len(unit.sources)):
            apart = unit.sources[::2]
        rest = [source for source in unit.sources if source not in apart]
        return findings(Unit(rest, unit.options)) + findings(Unit(apart, unit.options))
    if result.returncode == 0:
        return ""
    return result.stdout or result.stderr or f"clang-tidy failed on {unit.sources[0].parent}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("folders", type=Path, nargs="*", help="lint only these (default: all)")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    folders = [folder.resolve() for folder in arguments.folders] or [ROOT]
    units = [
        unit
        for unit in units_of(arguments.build.resolve())
        if any(source.is_relative_to(folder) for source in unit.sources for folder in folders)
    ]
    if not units:
        parser.error("the build has no sources in those folders")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        report = "".join(pool.map(findings, units))
    print(report or f"clang-tidy: {sum(len(unit.sources) for unit in units)} sources are clean")
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
