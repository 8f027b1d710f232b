"""A test case with the built site on loopback and a headless Chromium to look at it."""

import functools
import os
import shutil
import threading
import unittest
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build" / "web"
SCREENSHOTS = ROOT / "build" / "screenshots"

DESKTOP = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 2, "mobile": True}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def start_chromium():
    options = webdriver.ChromeOptions()
    for flag in ("headless=new", "disable-dev-shm-usage", "disable-background-networking"):
        options.add_argument(f"--{flag}")
    # No name resolves, so a page that needs another host fails here.
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.add_argument("--no-proxy-server")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root otherwise
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class BrowserTest(unittest.TestCase):
    """One server and one browser for each class. An error in the console fails the test."""

    @classmethod
    def setUpClass(cls):
        handler = functools.partial(QuietHandler, directory=SITE)
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.origin = f"http://127.0.0.1:{server.server_port}"
        cls.driver = start_chromium()
        cls.addClassCleanup(cls.driver.quit)

    def tearDown(self):
        self.assertEqual(self.console_errors(), [])

    def open(self, page, screen=DESKTOP):
        """Loads a page of the site afresh, even if only its fragment differs from the last."""
        self.driver.get("about:blank")
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        touch = {"enabled": screen["mobile"]}
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", touch)
        self.driver.get(f"{self.origin}/{page}")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, condition, seconds=30):
        """The first true value of `condition()`."""
        return WebDriverWait(self.driver, seconds, 0.05).until(lambda _: condition())

    def touch(self, phase, *points):
        """`phase` is Start, Move or End; the points are in CSS pixels of the window."""
        event = {"type": f"touch{phase}", "touchPoints": [{"x": x, "y": y} for x, y in points]}
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def console_errors(self):
        """Those since the last call."""
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if entry["level"] == "SEVERE"]

    def fetched(self):
        """The addresses of all that the page has loaded, besides itself."""
        script = "return performance.getEntriesByType('resource').map(entry => entry.name)"
        return self.driver.execute_script(script)

    def screenshot(self, name):
        SCREENSHOTS.mkdir(exist_ok=True)
        self.driver.save_screenshot(str(SCREENSHOTS / f"{name}.png"))
