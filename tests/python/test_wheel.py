"""The wheel of `./dev wheel` needs nothing of the system that built it."""

import json
import re
import subprocess
from importlib import metadata
from pathlib import Path

# What manylinux promises of every system, as far as a program without a window has a use for it.
EVERYWHERE = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so\.\d|ld-linux.*")


def installed_files() -> list[Path]:
    return [Path(file.locate()).resolve() for file in metadata.files("carom") or []]


def test_it_is_tagged_manylinux() -> None:
    assert "-manylinux_" in (metadata.distribution("carom").read_text("WHEEL") or "")


def test_all_other_libraries_come_from_the_wheel() -> None:
    files = installed_files()
    binaries = [file for file in files if file.exists() and file.read_bytes()[:4] == b"\x7fELF"]
    programs = [file for file in binaries if file.name.startswith(("carom", "_core"))]
    assert len(programs) == 2
    for program in programs:
        listing = subprocess.check_output(["ldd", program], text=True)
        libraries = re.findall(r"(\S+) => (\S+)", listing)
        assert libraries
        for name, place in libraries:
            assert EVERYWHERE.fullmatch(name) or Path(place).resolve() in files, listing


def test_it_carries_the_licences_of_what_it_holds() -> None:
    files = installed_files()
    licences = {file.stem for file in files if "licenses" in file.parts and file.stat().st_size}
    shared = [file.name for file in files if file.parent.name == "carom.libs"]
    assert shared
    for name in shared:
        assert name.startswith(tuple(licences))
    assert licences >= {"LICENSE", "nanobind", "robin-map", "libcli11", "nlohmann-json3"}


def test_the_command_runs_a_scene_and_plots_an_ensemble(root: Path, program: Path) -> None:
    run = [str(program), "run", f"{root}/examples/import/board.toml", "--json"]
    report = json.loads(subprocess.check_output(run, env={}))
    assert report["stopped"] == "until" and report["impacts"] > 0
    plot = [str(program), "ensemble", f"{root}/examples/lemon-table.toml", "--count", "8"]
    subprocess.check_call([*plot, "--plot", "section", "--svg", "plot.svg"], env={})
    assert "image/png" in Path("plot.svg").read_text()
