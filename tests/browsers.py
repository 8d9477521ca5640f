"""Real Chromium and Firefox behind one small interface. The `tab` fixture gives each in turn."""

import base64
import io
import shutil
import subprocess
import time

import numpy as np
import pytest

PATIENCE_SECONDS = 40
_RED_CARET = "document.activeElement.style.caretColor = '#f00'"
_VISIBLE = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].filter((element) =>
    element.checkVisibility() && (element.value || element.textContent).includes(text));"""
_FOCUSED = """const [[selector, text], element] = [arguments, document.activeElement];
return element.matches(selector) && (element.value || element.textContent).includes(text);"""
_BEHIND = """const order = document.activeElement.compareDocumentPosition(arguments[0]);
return Boolean(order & Node.DOCUMENT_POSITION_PRECEDING);"""
_PLACES = """const [element, words] = arguments;
return words.map((word) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(word));
    const [range, start] = [new Range(), walker.currentNode.data.indexOf(word)];
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + word.length);
    return range.getBoundingClientRect().x;
});"""


def launch(name, *, dark=False):
    """A headless browser that can look up no host's name, and so reaches only 127.0.0.1."""
    webdriver = pytest.importorskip("selenium.webdriver")
    programs = [name, {"chromium": "chromedriver", "firefox": "geckodriver"}[name]]
    program, driver = map(shutil.which, programs)
    if not (program and driver):
        pytest.skip(f"{' and '.join(programs)} are not both on PATH")
    if name == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = program
        switches = ["headless", "no-sandbox", "disable-dev-shm-usage", *["force-dark-mode"] * dark]
        for switch in [*switches, "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
            options.add_argument(f"--{switch}")
        start, service = webdriver.Chrome, webdriver.ChromeService(driver)
    else:
        options = webdriver.FirefoxOptions()
        for switch in ("--headless", "--width=1500", "--height=1200"):
            options.add_argument(switch)
        options.set_preference("network.dns.disabled", True)
        options.set_preference("ui.systemUsesDarkTheme", int(dark))
        options.set_preference("remote.screenshot.use_readback", True)  # Which shows the cursor.
        start, service = webdriver.Firefox, webdriver.FirefoxService(driver)
    options.enable_bidi = True
    return start(options, service)


class Tab:
    """Elements are Selenium's. Every look-up sees only visible ones, and `find` waits for one."""

    def __init__(self, driver):
        self.driver, self.errors = driver, []
        driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def open(self, url, width=1400, height=900):
        """Load it anew, even where only the part after # differs."""
        if self.driver.current_url != "about:blank":
            self.discard()
        self.resize(width, height)
        self.driver.get(url)

    def discard(self):
        """Swap the page for a blank one. To navigate from unsaved work would raise a prompt, and
        Chromium's driver sometimes aborts the navigation while it answers that."""
        old = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.driver.browsing_context.close(old, prompt_unload=False)

    def resize(self, width, height):
        window, size = self.driver.current_window_handle, {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=window, viewport=size)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        """Wait for a true value, and give it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline, self.run("return document.body.innerText")[:3000]
            time.sleep(0.04)
        return value

    def all(self, selector, text=""):
        """Those that hold the text, or have it in their value."""
        return self.run(_VISIBLE, selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.all(selector, text))[0]

    def texts(self, selector):
        script = _VISIBLE.removesuffix(";") + ".map((each) => each.value ?? each.textContent)"
        return self.run(script, selector, "")

    def type(self, *keys):
        """At the cursor. A key such as "ENTER" is named in capitals, and "CONTROL+s" is a chord."""
        from selenium.webdriver import ActionChains, Keys

        actions = ActionChains(self.driver)
        for key in keys:
            held, _, pressed = key.rpartition("+")
            if held in ("CONTROL", "SHIFT"):
                actions.key_down(getattr(Keys, held)).send_keys(getattr(Keys, pressed, pressed))
                actions.key_up(getattr(Keys, held))
            else:
                actions.send_keys(getattr(Keys, key, key) if key.isupper() else key)
        actions.perform()

    def focused(self, selector, text=""):
        """Whether the element that has the focus is such a one."""
        return self.run(_FOCUSED, selector, text)

    def tab_to(self, selector, text=""):
        """Reach it by the Tab key alone, forwards or backwards."""
        key = "SHIFT+TAB" if self.run(_BEHIND, self.find(selector, text)) else "TAB"
        for _ in range(60):
            if self.focused(selector, text):
                return
            self.type(key)
        pytest.fail(f"Tab does not reach {selector} {text}")

    def press(self, selector, text=""):
        """A button or a link, by keyboard."""
        self.tab_to(selector, text)
        self.type("ENTER")

    def answer(self, *keys):
        """Type into the dialog that opens, confirm it, and wait until it has closed."""
        self.find("dialog")
        self.type(*keys, "ENTER")
        self.until(lambda: not self.all("dialog"))

    def paste(self, text):
        """At the cursor, through the real clipboard."""
        copy = """addEventListener("copy", (event) => {
            event.clipboardData.setData("text/plain", arguments[0]);
            event.preventDefault();
        }, { once: true });"""
        self.run(copy, text)
        self.type("CONTROL+c", "CONTROL+v")

    def click_at(self, element, x):
        """So many pixels from its left edge."""
        from selenium.webdriver import ActionChains

        offset = round(x - element.rect["width"] / 2)
        ActionChains(self.driver).move_to_element_with_offset(element, offset, 0).click().perform()

    def pixels(self):
        """The window: rows x columns x (red, green, blue)."""
        from PIL import Image

        picture = Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))
        return np.array(picture.convert("RGB"), dtype=int)

    def cursor_x(self):
        """Where the text cursor is drawn."""
        self.run(_RED_CARET)
        return self.until(lambda: (self.pixels() == (255, 0, 0)).all(-1).nonzero()[1].tolist())[0]

    def reads_left_to_right(self, element, *words):
        places = self.run(_PLACES, element, words)
        return places == sorted(places)

    def printed(self):
        """The page as a PDF."""
        return base64.b64decode(self.driver.print_page())

    def printed_text(self):
        if not shutil.which("pdftotext"):
            pytest.skip("pdftotext is not on PATH")
        command = ["pdftotext", "-layout", "-", "-"]
        return subprocess.check_output(command, input=self.printed()).decode()
