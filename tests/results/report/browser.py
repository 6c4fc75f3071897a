"""A real browser on a report's page."""

import os
import shutil
import tempfile

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait


class Browsing:
    """For a test case. After each test, the page must have logged no error."""

    def start_browser(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or "chromium"
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "window-size=1300,900", *["no-sandbox"] * (os.geteuid() == 0)):
            options.add_argument(f"--{flag}")
        # Chromium leaves a folder behind, and its helpers may still write there as it ends.
        scratch = self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        service = Service(shutil.which("chromedriver") or "chromedriver",
                          env={**os.environ, "TMPDIR": scratch})
        self.browser = webdriver.Chrome(service=service, options=options)
        self.addCleanup(self.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.browser.find_elements(By.TAG_NAME, "img"), [])

    def visit(self, route=""):
        self.browser.get("about:blank")
        self.browser.get((self.folder / "out/report/index.html").as_uri() + route)

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def settle(self):
        """Lets the page act on a new address."""
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def shows(self, text, selector="main"):
        """The first element with this text that is not hidden, once there is one."""
        def find(_):
            return self.script("return [...document.querySelectorAll(arguments[0])].find((one) =>"
                               "one.checkVisibility() && one.textContent.includes(arguments[1]))",
                               selector, text)
        return WebDriverWait(self.browser, 20).until(find, f"no {selector} shows {text}")

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].filter((one) =>"
                           "one.checkVisibility()).map((one) => one.textContent)", selector)

    def click(self, text, selector="a"):
        element = self.shows(text, selector)
        self.script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        self.settle()

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)
        self.settle()
