"""One whole evening in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import sys

import pytest
from pyvirtualdisplay import Display
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from grapple_fsm.files.examples import example
from tests.web.seat import PATIENCE_MS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is for Linux.")

# A download would go to the user's own folder, so the page's file is caught on its way out.
CATCH_DOWNLOAD = """
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => (window.downloaded = blob.text()) && create(blob);
HTMLAnchorElement.prototype.click = () => {};
"""


@pytest.fixture
def webkit(tmp_path):
    driver = shutil.which("WebKitWebDriver")
    assert driver, "Install webkit2gtk-driver and xvfb, as scripts/test does."
    with Display(size=(390, 900), manage_global_env=False) as display:
        homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CACHE", "CONFIG", "DATA")}
        env = os.environ | homes | {"DISPLAY": display.new_display_var, "GDK_BACKEND": "x11"}
        with WebKitGTK(WebKitGTKOptions(), WebKitGTKService(driver, env=env)) as browser:
            yield Page(browser)


class Page:
    def __init__(self, browser):
        self.browser = browser
        self.until = WebDriverWait(browser, PATIENCE_MS / 1000, 0.1).until

    def find(self, path):
        def shown(browser):
            return next(
                (e for e in browser.find_elements(By.XPATH, path) if e.is_displayed()), None
            )

        found = self.until(shown, path)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def press(self, words):
        named = f'starts-with(normalize-space(), "{words}") or starts-with(@aria-label, "{words}")'
        self.find(f"//button[not(ancestor::*[@inert or @disabled])][{named}]").click()

    def sees(self, words):
        self.until(lambda b: words in b.execute_script("return document.body.innerText"), words)

    def roll(self, name, dice):
        self.find(f'//input[@aria-label="{name} each die"]').send_keys(dice)


def test_a_fight_goes_from_start_through_play_to_a_report(server, webkit, tmp_path):
    browser = webkit.browser
    browser.get(server.url)
    webkit.press(example("gurps", "demo").title)
    webkit.find('//label[span="Name"]/input').send_keys(Keys.END, "sa")
    webkit.press("Start the fight")
    webkit.sees("Send each player their own link")
    webkit.press("Close")
    webkit.press("Torso")
    webkit.roll("Inessa.attack", "2 3 4")
    browser.refresh()
    webkit.press("Send")
    webkit.press("Dodge")
    webkit.roll("Marek.defense", "6 5 4")
    webkit.press("Send")
    webkit.sees("Inessa holds Marek’s torso")
    webkit.sees("Live")
    browser.execute_script(CATCH_DOWNLOAD)
    webkit.press("Report")
    page = webkit.until(lambda _: browser.execute_script("return window.downloaded"))
    (tmp_path / "fight.html").write_text(page, "utf-8")
    browser.get((tmp_path / "fight.html").as_uri())
    webkit.sees("Inessa holds Marek’s torso")
    webkit.press("Dispute")
    webkit.sees("As it was ruled")
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
