"""The quick part of docs/validation.md."""

import subprocess
import sys
import unittest
from pathlib import Path

from command_case import CAROM

TOOL = Path(__file__).resolve().parents[2] / "tools" / "validate.py"


class ValidationTest(unittest.TestCase):
    def test_the_quick_rows_agree(self):
        words = [sys.executable, "-X", "utf8", TOOL, CAROM, "--quick"]
        done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual(done.stdout.count("../examples/"), 5)
