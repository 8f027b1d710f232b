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


class Installed(unittest.TestCase):
    def test_the_program_of_the_docs_prints_what_they_say(self):
        page = (ROOT / "docs/c.md").read_text(encoding="utf-8")
        source, printed = re.search(r"```c\n(.*?)```\s*```text\n(.*?)```", page, re.DOTALL).groups()
        self.assertEqual(run_c(source), printed)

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
