"""The main round trip in WebKit, in a window as narrow as its browser allows."""

import pytest
from designer import PATIENCE, PLACE
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait
from webkit import webkit


class Window:
    def __init__(self, browser):
        self.browser = browser
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        self.until = WebDriverWait(browser, PATIENCE / 1000, 0.05, passing).until

    def find(self, selector):
        return self.until(lambda browser: browser.find_element("css selector", selector))

    def shows(self, selector, text):
        self.until(lambda _: text in self.find(selector).get_property("textContent"), text)

    def press(self, *names):
        for name in names:
            path = f'//button[not(@disabled)][@aria-label="{name}" or span="{name}" or .="{name}"]'
            self.until(
                lambda browser, path=path: self._click(browser.find_elements("xpath", path)), name
            )

    def _click(self, buttons):
        # A dialog comes last in the page, and lies over the rest.
        shown = [button for button in buttons if button.is_displayed()]
        return shown and not shown[-1].click()

    def stroke(self, *squares):
        script = f"({PLACE})(arguments[0]).then(arguments[1])"
        first, *rest = (self.browser.execute_async_script(script, square) for square in squares)
        actions = ActionBuilder(self.browser, duration=0)
        mouse = actions.pointer_action.move_to_location(*map(round, first)).pointer_down()
        for point in rest:
            mouse.move_to_location(*map(round, point))
        mouse.pointer_up()
        actions.perform()

    @property
    def file(self):
        return self.browser.execute_script("return decodeURIComponent(location.hash.split('/')[2])")


@pytest.fixture
def window():
    with webkit() as browser:
        browser.set_window_size(390, 860)
        yield Window(browser)


def test_a_room_is_drawn_stored_laid_and_walked(server, window):
    window.browser.get(f"{server.address}#/sheets")
    window.press("New sheet", "Start drawing")
    window.shows(".banner", "A blank sheet")
    window.stroke((-3, -2), (0, 0), (2, 2))
    window.press("Note", "VAT")
    window.stroke((0, 0))
    window.shows(".banner", "1 room, 1 kept")
    window.browser.refresh()
    window.shows(".banner", "1 room, 1 kept")

    window.press("More", "New sheet", "Start drawing")
    window.shows(".banner", "A blank sheet")
    window.press("Describe a floor")
    window.find("dialog textarea").send_keys("5 rooms with a vat room. Use my rooms.")
    window.shows(".meaning", "VAT")
    window.press("Grow")
    window.shows(".banner", "from the store")
    floor = server.load(window.file)
    vat = next(room for room in floor.rooms if (room.template or "").startswith("rooms-of"))
    assert (vat.kind, vat.width, vat.height) == ("VAT", 6, 5)

    window.stroke((vat.x + 2, vat.y + 2))
    walk = window.find(".walk[data-state=walking][data-picture=on]")
    window.shows(".walk", "VAT")
    window.press("Forward")
    window.until(lambda _: walk.get_attribute("data-steps") == "1")
    window.browser.back()
    window.press("Sheets and store", "Store")
    window.shows(".cards", "VAT6 by 5")
