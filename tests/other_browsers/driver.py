"""What a test can do with a phone, whichever browser is behind it."""

import time
from abc import ABC, abstractmethod

from tests.support.serving import DEADLINE

# The test's server is each browser's proxy, so nothing that a browser asks for goes elsewhere,
# and this name needs no DNS. Like a phone's address, it is not a secure context.
ORIGIN = "http://table.test"

CONTROLS = "button, a[href], summary, [role=button], [type=radio], [type=checkbox]"
_SHOWN = """if (document.readyState !== "complete") return [];
    return [...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"""
_MIDDLE = """const [control] = arguments;
    const middle = () => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    };
    const isHit = () => control.contains(document.elementFromPoint(...middle()));
    if (!isHit()) control.scrollIntoView({ block: "center", behavior: "instant" });
    return isHit() && !control.disabled ? middle() : null"""
_TEXTS = """return [...document.querySelectorAll(arguments[0])]
    .map((each) => each.textContent.replace(/\\s+/g, " ").trim())"""


def wait_until(condition, what, ignoring=(), seconds=DEADLINE):
    """The first true value of `condition`. An error to be ignored counts as not yet."""
    give_up = time.monotonic() + seconds
    while True:
        try:
            if last := condition():
                return last
        except ignoring as error:
            last = error
        assert time.monotonic() < give_up, f"Waited in vain for {what}; last came {last!r}."
        time.sleep(0.03)


class Driver(ABC):
    # What the browser raises when a page, or a part of it, is replaced under a command.
    page_changed: tuple[type[Exception], ...]

    def open(self, path):
        """Go to a path of the app."""
        self.visit(ORIGIN + path)

    @abstractmethod
    def visit(self, address):
        """Go to a whole address."""

    @abstractmethod
    def enter_frame(self):
        """Until the next visit, act on the page's first frame."""

    @abstractmethod
    def run(self, script, *arguments):
        """Run the body of a function among the page's own globals, and give what it returns."""

    @abstractmethod
    def screenshot(self, path):
        """Save what is on the screen as a PNG."""

    @abstractmethod
    def faults(self):
        """The script errors and breaches of the security policy so far, over all pages."""

    @abstractmethod
    def _name(self, element):
        """The accessible name, as the browser itself works it out."""

    @abstractmethod
    def _press(self, element, point):
        """Returns once the page has had the tap."""

    def wait_until(self, condition, what, seconds=DEADLINE):
        return wait_until(condition, what, self.page_changed, seconds)

    def texts(self, selector):
        return self.run(_TEXTS, selector)

    def expect(self, selector, *texts):
        """Wait until the selector's elements read just so."""
        seen = []

        def read_so():
            seen[:] = self.texts(selector)
            return seen == list(texts)

        try:
            self.wait_until(read_so, f"{selector} to read {texts}")
        except AssertionError as error:
            error.add_note(f"It reads {seen}.")
            raise

    def tap(self, *names):
        """Tap the control whose name begins so. A number must be the whole name."""
        for name in names:
            self._press(*self._reach(CONTROLS, name))

    def type(self, name, text):
        field, _ = self._reach("input, textarea", name)
        field.send_keys(text)

    def _reach(self, selector, name):
        """An element and its middle, once it lies still and the double-tap guard has lifted."""

        def ready():
            element = self._find(selector, name)
            point = element and self.run(_MIDDLE, element)
            return point and point == self.run(_MIDDLE, element) and (element, point)

        return self.wait_until(ready, f"a control named {name!r} to take a tap")

    def _find(self, selector, name):
        for element in self.run(_SHOWN, selector):
            found = " ".join(self._name(element).split())
            if found == str(name) if isinstance(name, int) else found.startswith(name):
                return element
        return None
