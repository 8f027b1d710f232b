"""The lab's page, worked as its user works it."""

import base64
import re
import zlib

from browser import DESKTOP, BrowserTest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By


def packed(scene):
    """A scene as a link holds it, made without the page's own code."""
    return base64.urlsafe_b64encode(zlib.compress(scene.encode())).decode().rstrip("=")


class LabPage(BrowserTest):
    def start(self, address="", screen=DESKTOP):
        self.open(f"index.html{address}", screen)
        self.wait_for(self.texts)
        self.settle()

    def settle(self):
        """Waits for the frames that follow from what was just done."""
        script = """
            const [done] = arguments, stage = document.getElementById("stage");
            let frames = 0;
            const calm = () => stage.getAttribute("aria-busy") !== "true" && ++frames > 3;
            const look = () => (calm() ? done() : requestAnimationFrame(look));
            look();"""
        self.driver.execute_async_script(script)

    def text_of(self, selector):
        return self.find(selector).get_attribute("textContent")

    def texts(self):
        """All that is written in the picture."""
        return self.text_of("#reading").splitlines()

    def shown(self, key):
        texts = self.texts()
        return texts[texts.index(key) + 1] if key in texts else None

    def numbers(self, key):
        return [float(word) for word in re.findall(r"-?[\d.]+(?:e-?\d+)?", self.shown(key))]

    def expect(self, key, value):
        self.wait_for(lambda: self.shown(key) == value)

    def control(self, name):
        return self.wait_for(lambda: self.find(f'[data-id="{name}"]'))

    def click(self, name):
        control = self.control(name)
        for menu in control.find_elements(By.XPATH, "ancestor::details/summary"):
            menu.click()
        control.click()
        self.settle()

    def cells(self, key):
        return self.control(f"property.{key}").find_elements(By.TAG_NAME, "input")

    def enter(self, key, text, cell=0):
        self.cells(key)[cell].send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.ENTER)
        self.settle()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def on_stage(self, x, y):
        """The window's pixel at these shares of the area in which the scene or diagram is."""
        script = "return document.getElementById('touch').getBoundingClientRect().toJSON()"
        box = self.driver.execute_script(script)
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def drag(self, *pixels):
        """With the mouse, through pixels of the window."""
        steps = [("mousePressed", pixels[0])]
        steps += [("mouseMoved", pixel) for pixel in pixels] + [("mouseReleased", pixels[-1])]
        for kind, (x, y) in steps:
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        self.settle()

    def swipe(self, *pixels):
        """Likewise, with a finger."""
        self.touch("Start", pixels[0])
        for pixel in pixels[1:]:
            self.touch("Move", pixel)
        self.touch("End")
        self.settle()

    def share(self):
        """The part of the link after the page's name."""
        self.click("share")
        address = self.wait_for(lambda: self.find("#address").get_attribute("value"))
        self.find("#close").click()
        return address.split("index.html", 1)[1]
