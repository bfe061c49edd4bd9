"""Debian's Firefox, driven through Marionette, which is built in and so needs no driver."""

from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.errors import JavascriptException
from marionette_driver.marionette import Marionette

from browser.using import PATIENCE

FRAME = "<iframe src='{}' width='{}' height='800' style='border: 0'></iframe>"


class Firefox:
    """One tab. `evaluate` is as playwright's, so the checks in `using` serve both browsers."""

    def __init__(self, driver, downloads):
        self.driver, self._downloads = driver, downloads

    def open(self, address):
        self.driver.set_window_rect(width=1100, height=900)
        self.driver.navigate(address)

    def open_on_phone(self, path):
        """A window can't be as narrow as a phone, but a frame can."""
        frame = path.with_suffix(".frame.html")
        frame.write_text(FRAME.format(path.name, 360), encoding="utf-8")
        self.open(frame.as_uri())
        self.driver.switch_to_frame(0)

    def reload(self):
        self.driver.refresh()

    def evaluate(self, script, argument=None):
        # Only the page's own `eval` sees its constants. The app's policy allows none.
        call = """const found = window.eval(arguments[0]);
            const given = window.JSON.parse(JSON.stringify(arguments[1]));
            return typeof found === "function" ? found(given) : found;"""
        return self.driver.execute_script(call, [script, argument], sandbox=None)

    def until(self, condition, awaited=""):
        # A script may be cut short as one page gives way to the next.
        wait = Wait(self.driver, PATIENCE / 1000, ignored_exceptions=JavascriptException)
        return wait.until(lambda _: condition(), message=awaited)

    def find(self, selector):
        return self.until(lambda: self.find_all(selector), selector)[0]

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def wait_for_load(self):
        self.until(lambda: self.driver.execute_script("return document.readyState") == "complete")

    def click(self, selector):
        self.click_on(self.find(selector))

    def click_on(self, target):
        """From the middle of the screen, where no floating bar covers it."""
        centre = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"
        self.driver.execute_script(centre, [target])
        target.click()

    def download(self, selector, name):
        path = self._downloads / name
        path.unlink(missing_ok=True)
        self.click(selector)
        self.until(lambda: path.exists() and path.stat().st_size)  # it is empty until it is whole
        return path


@contextmanager
def launched(program, folder):
    downloads = folder / "downloads"
    downloads.mkdir()
    preferences = {
        "browser.download.folderList": 2,  # the folder that is named next
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,  # it stays offline, but can reach the app
        "network.proxy.type": 0,
    }
    driver = Marionette(
        bin=program,
        port=0,
        app="fxdesktop",
        headless=True,
        prefs=preferences,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
    )
    try:
        driver.start_session()
        yield Firefox(driver, downloads)
    finally:
        driver.cleanup()
        driver.instance = None  # its profile can't be finalised as late as Python's exit
