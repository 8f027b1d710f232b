"""The lab in a browser."""

import gzip
import math
import tempfile
import time
import tomllib
from pathlib import Path
from xml.etree import ElementTree

from browser import DESKTOP, PHONE, SITE
from lab_page import LabPage, packed
from selenium.webdriver import Keys
from selenium.webdriver.support.expected_conditions import alert_is_present

VIEWS = ("vectors", "simulation", "frames", "friction", "momentum", "gas")
MARKUP = "<img src=x onerror=alert(1)></pre><script>alert(2)</script>"


class VectorsTest(LabPage):
    def pixel_of(self, x, y):
        """The diagram fits x from 250 to 640 and y from 30 to 370, within a margin."""
        stage = self.find("#stage").size
        width, height = stage["width"], stage["height"]
        margin = 24 * max(min(width / 900, height / 480), min(width / 400, height / 800))
        (left, top), (right, bottom) = self.on_stage(0, 0), self.on_stage(1, 1)
        scale = min((right - left - 2 * margin) / 390, (bottom - top - 2 * margin) / 340)
        return (left + right) / 2 + (x - 445) * scale, (top + bottom) / 2 + (y - 200) * scale

    def drag_there_and_back(self, drag):
        drag(self.pixel_of(640, 87), self.pixel_of(600, 300))
        self.expect("rebound", "(-100, 100)")
        drag(self.pixel_of(548, 370), self.pixel_of(378, 200))  # a wall at 45 degrees
        self.expect("rebound", "(-25, -125)")
        drag(self.pixel_of(378, 200), self.pixel_of(548, 370))
        drag(self.pixel_of(600, 300), self.pixel_of(640, 87))
        self.expect("rebound", "(-120, -113)")

    def test_the_mouse_drags_the_points(self):
        self.start("#view=vectors")
        self.drag_there_and_back(self.drag)

    def test_a_finger_drags_them_on_a_phone(self):
        self.start("#view=vectors", PHONE)
        self.drag_there_and_back(self.swipe)

    def test_keys_move_them_and_a_link_keeps_them(self):
        self.start()
        self.click("view.vectors")
        self.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
        self.expect("rebound", "(-121, -113)")
        self.start(self.share())
        self.expect("rebound", "(-121, -113)")


class SimulationTest(LabPage):
    def downloaded(self, command):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        behavior = {"behavior": "allow", "downloadPath": str(folder)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behavior)
        self.click(command)
        whole = {".toml", ".svg", ".png", ".mp4", ".webm"}
        return self.wait_for(lambda: [one for one in folder.iterdir() if one.suffix in whole])[0]

    def test_the_falling_ball_plays_pauses_and_resets(self):
        self.start()
        self.assertIn("paused", self.texts())
        self.click("play")
        self.wait_for(lambda: self.numbers("time")[0] > 10)
        self.press("p")
        self.wait_for(lambda: "paused" in self.texts())
        [now] = self.numbers("time")
        time.sleep(0.1)
        self.assertEqual(self.numbers("time"), [now])
        self.click("next_impact")
        self.click("reset")
        self.expect("position", "(640, 240)")
        self.click("next_impact")
        self.expect("time", f"{(2 + math.sqrt(2 * 2 + 2 * 0.03 * 60)) / 0.03:.5g}")

    def build(self, drag):
        self.click("new")
        for tool, points in {
            "wall": [(0.1, 0.3), (0.35, 0.55)],
            "arc": [(0.35, 0.55), (0.5, 0.7), (0.65, 0.55)],
            "paddle": [(0.8, 0.4), (0.8, 0.7)],
            "ball": [(0.2, 0.15)],
        }.items():
            self.click(f"tool.{tool}")
            drag(*(self.on_stage(*point) for point in points))
        self.enter("restitution", "０．２")  # noqa: RUF001 - as a Japanese keyboard types it

    def test_a_scene_is_built_from_nothing_shared_and_opened(self):
        for screen, drag in ((DESKTOP, self.drag), (PHONE, self.swipe)):
            self.start(screen=screen)
            self.build(drag)
            link = self.share()
            built = self.downloaded("save").read_text()
            scene = tomllib.loads(built)
            ramp, arc, paddle = scene["wall"]
            self.assertEqual(scene["ball"][0]["restitution"], 0.2)
            self.assertAlmostEqual(
                math.dist(ramp["segment"][1], arc["arc"]["center"]), arc["arc"]["radius"]
            )
            self.assertEqual(paddle["oscillate"]["amplitude"][1], 0)
            self.start(link, screen)
            self.assertEqual(self.downloaded("save").read_text(), built)
            self.click("play")
            self.wait_for(lambda: self.numbers("impacts")[0] > 0 and self.numbers("time")[0] > 1)
            self.screenshot(f"built-{screen['width']}")

    def test_a_file_opens_and_a_bad_one_says_why(self):
        self.start()
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "球.toml"
        file.write_text("[[ball]]\r\nposition = [7, 8]\r\nradius = 1\r\n", encoding="utf-16")
        self.find("#chooser").send_keys(str(file))
        self.expect("position", "(7, 8)")
        file.write_text("[[ball]]\nposition = [0, 0]\nradius = -1\n")
        self.find("#chooser").send_keys(str(file))
        self.wait_for(lambda: "球.toml:3" in self.text_of("#problem"))
        self.expect("position", "(7, 8)")

    def test_unsaved_work_is_not_dropped_unasked(self):
        self.start()
        self.enter("gravity", "1")
        self.find("details summary").click()
        self.control("new").click()
        self.wait_for(lambda: alert_is_present()(self.driver)).dismiss()
        self.assertEqual(self.cells("gravity")[0].get_attribute("value"), "1")

    def test_views_are_exported(self):
        self.start("#scene=" + packed("until = 0.5\n[[ball]]\nposition = [0, 0]\nradius = 1"))
        words = list(ElementTree.parse(self.downloaded("export.svg")).getroot().itertext())
        self.assertIn("(0, 0)", words)
        self.assertNotIn("paused", words)
        self.assertEqual(self.downloaded("export.png").read_bytes()[1:4], b"PNG")
        self.assertGreater(self.downloaded("export.film").stat().st_size, 1000)

    def test_a_heavy_scene_leaves_the_page_alive_and_can_be_stopped(self):
        # Two million of these cover half the region, so placing them outlasts the clicks below.
        group = "count = 9\nregion = [[0, 0], [1, 1]]\nradius = 2.8e-4\nlayout = 'random'"
        self.start("#scene=" + packed(f"[[ball]]\n{group}"))
        self.enter("gravity", "1")
        self.find('[data-id="subject"] option:nth-child(2)').click()
        self.cells("count")[0].send_keys(Keys.CONTROL, "a", Keys.NULL, "2000000", Keys.ENTER)
        self.wait_for(self.find("#stop").is_displayed)
        self.find("details summary").click()
        self.control("new").click()  # it waits behind the heavy work, and must not outlast it
        self.find("#stop").click()
        self.wait_for(lambda: "gone back" in self.text_of("#problem"))
        self.settle()
        self.assertIn("Group of 9 balls", self.control("subject").text)
        self.assertEqual(self.cells("gravity")[0].get_attribute("value"), "1")
        self.assertIn("unsaved", self.driver.title)


class LinkTest(LabPage):
    def test_a_damaged_link_says_so_and_the_lab_goes_on(self):
        code = packed("gravity = [0, -1]\n[[ball]]\nposition = [7, 8]\nradius = 1\n")
        for fragment, cause in {
            f"scene={code[:-6]}": "damaged",
            f"scene={code[:20]}A{code[21:]}": "damaged",
            "scene=%%%": "damaged",
            f"scene={packed(' ' * 50_000_000)}": "too large",
            f"scene={packed('[[ball')}": "scene:1",
            "view=frames&bat=1e99": "from -10 to 10",
            "view=%3Cb%3E": "<b>",
        }.items():
            self.start(f"#{fragment}")
            self.wait_for(lambda cause=cause: cause in self.text_of("#problem"))
            self.expect("position", "(640, 240)")

    def test_a_name_full_of_markup_stays_text(self):
        scene = f"""
            ball = [{{ name = '{MARKUP}', position = [0, 1], velocity = [0, -1], radius = 0.1 }}]
            wall = [{{ name = '&lt;{MARKUP}', line = [[0, 0], [1, 0]] }}]"""
        self.start(f"#title=%3Ci%3Ex&scene={packed(scene)}")
        self.click("next_impact")
        self.assertTrue(self.driver.title.startswith("<i>x"))
        self.assertIn(MARKUP, self.text_of('[data-id="subject"]'))
        self.assertIn(f"{MARKUP}, &lt;{MARKUP}", self.text_of('[data-id="events"]'))
        self.assertEqual(
            self.driver.execute_script(
                "return document.querySelectorAll('img, body script').length"
            ),
            0,
        )


class SiteTest(LabPage):
    def test_the_first_load_is_small_and_all_its_own(self):
        self.start()
        self.assertEqual([name for name in self.fetched() if not name.startswith(self.origin)], [])
        files = [SITE / "index.html", *SITE.glob("lab*")]
        self.assertLess(sum(len(gzip.compress(file.read_bytes(), 6)) for file in files), 1_000_000)

    def test_play_and_the_scene_are_in_sight_on_small_phones(self):
        for width, height in ((360, 640), (844, 390)):
            self.start(screen=PHONE | {"width": width, "height": height})
            self.assertLess(self.control("play").rect["y"], height / 2)
            self.assertLess(self.on_stage(1, 1)[1], height)
            self.assertLessEqual(self.find("header").rect["width"], width)
            self.screenshot(f"phone-{width}")

    def test_a_chosen_language_outlasts_a_reload(self):
        self.start()
        self.click("language.ja")
        self.driver.refresh()
        self.assertEqual(self.control("reset").text, "リセット")

    def test_each_view_fits_the_width_of_each_screen_in_each_language(self):
        for name, screen in {"desktop": DESKTOP, "phone": PHONE}.items():
            for language, word in {"en": "Reset", "ja": "リセット"}.items():
                self.start(f"?lang={language}", screen)
                for view in VIEWS:
                    self.click(f"view.{view}")
                    self.assertEqual(self.control("reset").text, word)
                    width = self.driver.execute_script(
                        "return document.documentElement.scrollWidth"
                    )
                    self.assertLessEqual(width, screen["width"])
                    self.screenshot(f"{view}-{name}-{language}")
