"""Two players use the page at once, each in a headless Chromium of a phone's size."""

import os
import shutil
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from laptop import FORD, FOUL, OPENING, SAMPLES, Laptop, eventually

# Keeps what the page says aloud, which a headless browser cannot play.
LISTENER = "window.said = []; speechSynthesis.speak = (words) => said.push(words.text);"


class Browser:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        for flag in ["--headless=new", "--disable-gpu", "--disable-dev-shm-usage", "--no-proxy-server",
                     "--disable-background-networking", "--disable-component-update",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium does not start as root otherwise.
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": 390, "height": 780, "pixelRatio": 1.5}})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)

    def join(self, laptop: Laptop, seat: str) -> None:
        self.driver.get(laptop.url)
        self.driver.execute_script(LISTENER)
        self.tap(seat)
        self.wait_for("Replay")

    def text(self) -> str:
        return self.driver.find_element(By.TAG_NAME, "body").text

    def wait_for(self, words: str) -> None:
        try:
            eventually(lambda: words in self.text())
        except AssertionError:
            raise AssertionError(f"No {words!r} in:\n{self.text()}") from None

    def find(self, selector: str) -> WebElement:
        return eventually(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def tap(self, label: str) -> None:
        def tapped() -> bool:
            try:
                buttons = self.driver.find_elements(By.XPATH, f'//*[self::button or self::summary][.="{label}"]')
                button = next(one for one in buttons if one.is_displayed())
                self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
                button.click()
                return True
            except (StopIteration, WebDriverException):
                return False

        try:
            eventually(tapped)
        except AssertionError:
            raise AssertionError(f"No button {label!r} in:\n{self.text()}") from None

    def tap_at(self, drawing: str, x: float, y: float) -> None:
        """At a place in the drawing's own units."""
        eventually(lambda: not self.driver.find_elements(By.CLASS_NAME, "settling"))
        at = self.driver.execute_script(
            "scrollTo(0, 0); const [svg, x, y] = arguments;"
            "return new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()", self.find(drawing), x, y)
        chain = ActionChains(self.driver, duration=0)
        chain.w3c_actions.pointer_action.move_to_location(round(at["x"]), round(at["y"])).click()
        chain.perform()

    def screenshot(self, name: str) -> None:
        assert self.driver.execute_script("scrollTo(0, 0); return document.body.scrollWidth <= 390"), name
        if folder := os.environ.get("UMPIRE_SCREENSHOTS"):
            self.driver.save_screenshot(str(Path(folder) / f"phone-{name}.png"))


class TwoPhones(unittest.TestCase):
    blue: Browser
    red: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.blue, cls.red = Browser(), Browser()
        cls.addClassCleanup(cls.blue.driver.quit)
        cls.addClassCleanup(cls.red.driver.quit)

    def tearDown(self) -> None:
        for phone in self.blue, self.red:
            phone.driver.get("about:blank")
            self.assertEqual([entry for entry in phone.driver.get_log("browser") if entry["source"] != "network"], [])

    def play(self, game: str, actions: str) -> Laptop:
        laptop = Laptop(self, game, actions)
        self.blue.join(laptop, "Blue")
        self.red.join(laptop, "Red")
        return laptop

    def test_a_rule_sets_measurements_are_shown(self) -> None:
        self.play((SAMPLES / "relay/game.yaml").read_text(), """
- place: {unit: Captain, at: [560, 100]}
- place: {unit: Raiders, bases: [{at: [700, 600]}, {at: [760, 600]}, {at: [900, 600]}]}
- start
- move: {unit: Captain, to: [560, 320]}
""")
        for words in "Advance: needs a 3", "Relay: Blue", "normal: 6 in", "too wide", "Blue 0, Red 0":
            self.blue.wait_for(words)
        self.blue.screenshot("rule-set")

    def test_a_foul_is_shown_allowed_measured_and_replayed(self) -> None:
        self.play(FORD, FOUL)
        self.blue.wait_for("1 open foul")
        self.assertNotIn("Allow it", self.blue.text())
        self.assertIn("<img src=x> & Co", self.blue.text())
        self.assertEqual(self.blue.driver.find_elements(By.TAG_NAME, "img"), [])
        self.blue.screenshot("foul")
        self.red.screenshot("foul-from-the-north")

        # Each has his own edge at the bottom: Foot is at (500, 460) and Guard at (500, 650).
        for phone, places in [(self.blue, [(500, 340), (500, 150)]), (self.red, [(700, 460), (700, 650)])]:
            for x, y in places:
                phone.tap_at("#map svg", x, y)
            phone.wait_for("Foot to Guard")
            self.assertIn("150", phone.find(".figure").text)
        self.red.screenshot("measure")

        self.red.tap("Allow it")
        eventually(lambda: "open foul" not in self.blue.text())
        self.blue.tap("Replay")
        self.blue.tap("‹")
        self.blue.tap("‹")
        eventually(lambda: "Foot" not in self.blue.find("#headline").text)
        self.blue.screenshot("replay")

    def test_the_baton_goes_round_and_is_spoken_and_a_sleeper_catches_up(self) -> None:
        self.play(FORD, OPENING + "- move: {unit: Foot, to: [500, 200]}\n")
        self.red.tap("Speak")
        self.blue.tap("Pass the baton")
        self.red.wait_for("Your turn")
        self.assertIn("Red's turn.", self.red.driver.execute_script("return said").pop())
        self.blue.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
        self.red.tap("Pass, and end the segment")
        self.red.wait_for("Contested")
        self.blue.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
        self.blue.wait_for("Contested")
        self.blue.driver.refresh()
        self.blue.wait_for("The ford · Blue")

    def test_a_move_is_contested(self) -> None:
        laptop = self.play(FORD, OPENING + "- next\n- move: {unit: Foot, to: [500, 500]}\n")
        self.red.tap("Contest the move of Foot")
        self.red.screenshot("contest")
        self.red.tap("Stop it there")
        eventually(lambda: laptop.rulings()[-1]["action"] == "contest")

    def test_an_argument_is_made_and_its_die_is_typed_afterwards(self) -> None:
        laptop = self.play(FORD, OPENING + "- pass\n" * 2)
        self.blue.find("textarea").send_keys("The <b>bridge</b> burns")
        self.blue.screenshot("argument")
        self.blue.tap("Argue")
        self.red.wait_for("The <b>bridge</b> burns")
        self.blue.wait_for("If you threw your own")
        self.blue.tap("6")
        eventually(lambda: "If you threw your own" not in self.blue.text())
        self.assertEqual(laptop.rulings()[-1]["action"], "change")
        self.red.wait_for("succeeds")

    def test_each_side_gives_its_march_orders_in_secret(self) -> None:
        laptop = Laptop(self, (SAMPLES / "long-march/game.yaml").read_text())
        self.blue.join(laptop, "Blue general, of Blue")
        self.red.driver.get(laptop.url)
        self.red.wait_for("Blue general, of Blue (taken)")
        self.red.screenshot("seats")
        self.red.join(laptop, "Red left, of Red")
        self.blue.wait_for("dummy")
        self.blue.screenshot("march")
        self.blue.tap("4")
        self.blue.tap("Give these orders")
        self.blue.wait_for("Waiting for the other side")
        self.red.tap("Give these orders")
        eventually(lambda: laptop.rulings()[-1]["action"] == "march")
        self.red.screenshot("march-from-the-north")
        self.assertNotIn("dummy", self.red.text())

    def test_photos_settle_disputes_by_paper_and_by_markers(self) -> None:
        laptop = Laptop(self, (SAMPLES / "table/game.yaml").read_text())
        self.blue.join(laptop, "Blue")
        self.blue.tap("Photo")
        self.blue.find("#camera").send_keys(str(SAMPLES / "sheet/photo.jpg"))
        self.blue.find("#dispute select").send_keys("A4")
        for which, end in [("first", (613, 841)), ("second", (979, 678))]:
            self.blue.wait_for(f"Tap the {which} end of the gap")
            self.blue.tap_at("#dispute svg", *end)
            self.blue.wait_for("Put the cross exactly on it")
            self.blue.tap_at("#dispute svg", *end)
            self.blue.screenshot("magnifier")
            self.blue.tap("It is there")
        gap, _, bound, _ = self.blue.find("#dispute .figure").text.split()
        self.assertAlmostEqual(float(gap), 186.4, delta=float(bound))
        self.assertLess(float(bound), 4)
        eventually(lambda: self.blue.find("#dispute img").get_property("naturalWidth"))
        self.blue.screenshot("by-paper")
        self.blue.tap("Keep it")
        eventually(lambda: list(laptop.home.glob("*evidence*.png")))

        self.blue.find("#camera").send_keys(str(SAMPLES / "table/photo.jpg"))
        for which, base in [("first", 0), ("second", 1)]:
            self.blue.wait_for(f"Tap the {which} unit or spot")
            box = self.blue.driver.execute_script(
                "const {x, y, width, height} = document.querySelectorAll('#dispute polygon')[arguments[0]].getBBox();"
                "return [x + width / 2, y + height / 2]", base)
            self.blue.tap_at("#dispute svg", *box)
        self.blue.wait_for("Blue 1 to Red 1")
        eventually(lambda: self.blue.find("#dispute img").get_property("naturalWidth"))
        self.blue.screenshot("by-markers")


if __name__ == "__main__":
    unittest.main()
