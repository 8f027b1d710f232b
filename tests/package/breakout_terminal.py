"""Plays the program named by BREAKOUT through a pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

BREAKOUT = os.path.abspath(os.environ["BREAKOUT"])
TIMEOUT_S = 30
LEAVES_THE_SECOND_SCREEN = "\x1b[?1049l"


class Terminal(unittest.TestCase):
    def start(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.screen, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, self.terminal)
        self.modes = termios.tcgetattr(self.terminal)
        streams = {"stdin": self.terminal, "stdout": self.terminal}
        self.game = self.enterContext(subprocess.Popen([BREAKOUT], cwd=self.folder, **streams))
        self.addCleanup(self.game.kill)
        self.expect("Space or a click serves")
        self.assertNotEqual(termios.tcgetattr(self.terminal), self.modes)

    def expect(self, text, keys=""):
        os.write(self.screen, keys.encode())
        deadline = time.monotonic() + TIMEOUT_S
        seen = b""
        while text.encode() not in seen:
            self.assertLess(time.monotonic(), deadline, text)
            if select.select([self.screen], [], [], 0.1)[0]:
                seen = seen[-200:] + os.read(self.screen, 65536)

    def assert_restored(self, status, keys=""):
        self.expect(LEAVES_THE_SECOND_SCREEN, keys)
        self.assertEqual(self.game.wait(TIMEOUT_S), status)
        self.assertEqual(termios.tcgetattr(self.terminal), self.modes)

    def test_save_play_load_and_quit(self):
        self.start()
        self.expect("cannot read breakout.save", "l")
        self.expect("Saved", "s")
        self.expect("Score 10 ", " \x1b[<0;40;10M")  # goes on, then a click serves
        self.expect("Score 0 ", "l")
        self.assert_restored(0, "q")

    def test_signals_restore_the_terminal(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number.name):
                self.start()
                self.game.send_signal(number)
                self.assert_restored(-number)

    def test_without_a_terminal(self):
        done = subprocess.run([BREAKOUT], capture_output=True, text=True, timeout=TIMEOUT_S)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("--demo", done.stderr)
