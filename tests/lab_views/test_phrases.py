"""Each phrase that the lab's source passes to `tr` has one Japanese form."""

import re
import unittest
from collections import Counter
from pathlib import Path

LAB = Path(__file__).resolve().parents[2] / "apps" / "lab"
STRING = r'"((?:[^"\\]|\\.)*)"'


class PhrasesTest(unittest.TestCase):
    def test_each_is_translated_once(self):
        table = (LAB / "words" / "japanese.cpp").read_text(encoding="utf-8")
        known = Counter(re.findall(rf"\{{{STRING},", table))
        used = {
            "".join(re.findall(STRING, call[1]))
            for source in LAB.rglob("*.?pp")
            for call in re.finditer(rf"\btr\(\s*((?:{STRING}\s*)+)", source.read_text("utf-8"))
        }
        self.assertGreater(len(used), 200)
        self.assertEqual(used - set(known), set())
        self.assertEqual([phrase for phrase, count in known.items() if count > 1], [])
