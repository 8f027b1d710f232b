"""The example game, played in Chromium."""

import re

from browser import PHONE, SITE, BrowserTest
from selenium.webdriver import ActionChains, Keys

# The middle of what is drawn white along the paddle's top, in the game's units.
PADDLE = """
const row = document.querySelector('canvas').getContext('2d').getImageData(0, 1205, 1000, 1).data;
const lit = [...Array(1000).keys()].filter(x => row[4 * x] > 200);
return (lit[0] + lit.at(-1)) / 200 - 5;
"""


class Game(BrowserTest):
    def start(self, *screen):
        self.open("game.html", *screen)
        self.wait_for(lambda: "Serve" in self.find("#hint").text)
        self.assertEqual(self.find("#score").text, "Score 0 · Lives 3")

    def wait_for_paddle(self, x):
        self.wait_for(lambda: abs(self.driver.execute_script(PADDLE) - x) < 0.1)

    def wait_for_a_point(self):
        self.wait_for(lambda: re.match(r"Score [1-9]", self.find("#score").text))

    def test_it_has_under_100_lines_and_fetches_only_the_library(self):
        self.assertLess(len((SITE / "game.html").read_text(encoding="utf-8").splitlines()), 100)
        self.start()
        self.assertEqual(self.fetched(), [f"{self.origin}/carom.{end}" for end in ("mjs", "wasm")])

    def test_mouse(self):
        self.start()
        canvas = self.find("canvas")
        fifth = canvas.size["width"] // 5
        ActionChains(self.driver).move_to_element_with_offset(canvas, -fifth, 0).click().perform()
        self.wait_for_paddle(-2)
        self.wait_for_a_point()
        self.screenshot("game-desktop")

    def test_keys_and_a_lost_ball(self):
        self.start()
        ActionChains(self.driver).send_keys(Keys.SPACE).key_down(Keys.ARROW_LEFT).perform()
        self.wait_for_paddle(-3.6)
        ActionChains(self.driver).key_up(Keys.ARROW_LEFT).perform()
        self.wait_for(lambda: "Lives 2" in self.find("#score").text, seconds=90)

    def test_touch(self):
        self.start(PHONE)
        self.touch("Start", (195, 600))
        self.touch("Move", (195 + 78, 600))  # a fifth of the width
        self.wait_for_paddle(2)
        self.touch("End")
        self.wait_for_a_point()
        self.screenshot("game-phone")
