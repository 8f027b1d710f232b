"""The installed libcarom, from C."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBDIR = Path(os.environ["CAROM_LIBDIR"])
ENVIRONMENT = os.environ | {
    "PKG_CONFIG_PATH": str(LIBDIR / "pkgconfig"),
    "LD_LIBRARY_PATH": str(LIBDIR),
}


def output_of(*command):
    return subprocess.check_output(command, env=ENVIRONMENT, text=True)


def run_c(source):
    flags = shlex.split(output_of("pkg-config", "--cflags", "--libs", "carom"))
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wstrict-prototypes", "-Werror"]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "program"
        program.with_suffix(".c").write_text(source, encoding="utf-8")
        output_of("cc", *strict, program.with_suffix(".c"), *flags, "-o", program)
        return output_of(program)


def layout():
    """The offset of each member of the header, the value of each constant, and tail padding."""
    header = (ROOT / "include/carom/carom.h").read_text(encoding="utf-8")
    header = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    values = {name: name for name in re.findall(r"\b(CAROM_\w+) = ", header)}
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", header, re.DOTALL):
        members = re.findall(r"(\w+)[,;]", body)
        values |= {f"{name}.{member}": f"offsetof({name}, {member})" for member in members}
        end = f"offsetof({name}, {members[-1]}) + sizeof((({name}*)0)->{members[-1]})"
        values[f"{name}.padding"] = f"sizeof({name}) - ({end})"
    lines = "".join(f'printf("{key} %d\\n", (int)({value}));' for key, value in values.items())
    source = f"#include <carom/carom.h>\n#include <stdio.h>\nint main(void) {{ {lines} }}\n"
    return run_c(source).splitlines()


class Installed(unittest.TestCase):
    def test_the_program_of_the_docs_prints_what_they_say(self):
        page = (ROOT / "docs/c.md").read_text(encoding="utf-8")
        source, printed = re.search(r"```c\n(.*?)```\s*```text\n(.*?)```", page, re.DOTALL).groups()
        self.assertEqual(run_c(source), printed)

    def test_what_was_released_stays_in_place(self):
        # A struct that may grow is listed with no padding at its end. With some, an old binary's
        # padding would pass for the next member; so a lone flag needs a reserved partner.
        released = (ROOT / "tests/released/c-layout.txt").read_text(encoding="utf-8").splitlines()
        self.assertEqual(set(released) - set(layout()), set())

    def test_cmake_finds_it_without_any_other_package(self):
        project = """cmake_minimum_required(VERSION 3.22)
            project(game C)
            find_package(carom REQUIRED COMPONENTS c)
            add_executable(game game.c)
            target_link_libraries(game carom::c)"""
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("fmt", "hwy", "pugixml")]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "CMakeLists.txt").write_text(project, encoding="utf-8")
            (folder / "game.c").write_text((ROOT / "tests/portability/c_user.c").read_text("utf-8"))
            output_of(
                "cmake", "-S", folder, "-B", folder, f"-Dcarom_DIR={LIBDIR}/cmake/carom", *hidden
            )
            output_of("cmake", "--build", folder)
            self.assertEqual(output_of(folder / "game"), "leaves at 5\n")

    def test_the_version_is_that_of_the_package(self):
        source = """#include <carom/carom.h>
                    #include <stdio.h>
                    int main(void) { return puts(carom_version()) < 0; }"""
        self.assertEqual(run_c(source), output_of("pkg-config", "--modversion", "carom"))

    def test_it_exports_the_functions_of_the_header_and_nothing_else(self):
        header = (ROOT / "include/carom/carom.h").read_text(encoding="utf-8")
        declared = re.findall(r"^CAROM_API [^(]*\b(carom_\w+)\(", header, re.MULTILINE)
        symbols = output_of("nm", "--dynamic", "--defined-only", LIBDIR / "libcarom.so")
        self.assertCountEqual([line.split()[-1] for line in symbols.splitlines()], declared)
