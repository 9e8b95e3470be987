"""How the card keys answer on a slow phone, and on a slow link."""

import random
import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page, expect

from benchmarks.browser import Sitting, sitting
from benchmarks.connection import Failed
from benchmarks.figures import Figure, ms, percentile, under
from tests.browser.phones import tap

SLOWDOWN = 4
LINK_MS = 300
HANDS, CARDS = 10, 10
# A thumb is uneven, so that some taps land while the last one's verdict is being drawn.
STEADY_MS, QUICK_MS = (150, 600), (80, 80)

# From the touch to the end of the first frame whose sum has changed. A message that is posted
# in an animation frame is delivered once that frame has been painted.
_STOPWATCH = """() => {
    window.presses = [];
    const sum = () => document.querySelector("[data-pane=count] .sum b")?.textContent;
    addEventListener("pointerdown", ({ target, timeStamp }) => {
        if (!target.closest("[data-points][name=tap]")) return;
        const before = sum();
        requestAnimationFrame(function frame() {
            const shown = sum();
            if (shown === before) return requestAnimationFrame(frame);
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => presses.push([Number(shown), performance.now() - timeStamp]);
            port2.postMessage(null);
        });
    }, true);
}"""
# The least that could answer a key, to show how much of the wait is Chromium's and the machine's.
_BARE_PAGE = """<div data-pane=count><p class=sum><b>0</b></p>{keys}</div><script>
    addEventListener("touchend", (event) => {{
        event.preventDefault();
        const sum = document.querySelector("b");
        sum.textContent = event.target.value ? Number(sum.textContent) + 5 : 0;
    }}, {{ passive: false }});
</script>"""
_KEYS = """(keys) => keys.map((key) => {
    const { x, y, width, height } = key.getBoundingClientRect();
    return [key.value, [x + width / 2, y + height / 2, Number(key.dataset.points)]];
})"""
_ROUND_TRIP = """async () => {
    const start = performance.now();
    await fetch("/health");
    return performance.now() - start;
}"""


class Keypad:
    """Taps land where the keys first were, as a thumb's would if a key moved from under it."""

    def __init__(self, page: Page) -> None:
        self.page = page
        keys = page.locator("[name=tap][data-points]:visible")
        self._keys: dict[str, tuple[float, float, int]] = dict(keys.evaluate_all(_KEYS))
        self._dice = random.Random(0)

    def hand(self) -> list[str]:
        return self._dice.sample(sorted(self._keys), CARDS)

    def sums(self, hand: list[str]) -> list[int]:
        return [sum(self._keys[card][2] for card in hand[: n + 1]) for n in range(len(hand))]

    def press(self, hand: list[str], apart_ms: tuple[int, int]) -> None:
        for card in hand:
            due = time.monotonic() + self._dice.uniform(*apart_ms) / 1000
            self.page.touchscreen.tap(*self._keys[card][:2])
            time.sleep(max(0, due - time.monotonic()))


def measure() -> Iterator[Figure]:
    with sitting() as at:
        at.page.goto(f"{at.link}/score/3")
        tap(at.page, "Count cards")
        keypad = Keypad(at.page)
        # Chromium is busy with its own start for a few seconds.
        time.sleep(3)
        at.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        what = f"Key press to painted sum, CPU slowed {SLOWDOWN}x, p95 of {HANDS * CARDS}"
        p95, beside = _press_to_sum(keypad)
        yield under(what, p95, 50, "ms", beside)
        quick_taps = _quick_taps(at, keypad)
        p95, beside = _press_to_sum(_bare_keypad(at.page))
        yield Figure("The same on a bare page of one sum and ten keys", ms(p95) + beside)
        yield quick_taps


def _bare_keypad(page: Page) -> Keypad:
    keys = "".join(f"<button name=tap value={n} data-points=5>{n}</button>" for n in range(CARDS))
    page.goto("about:blank")
    page.set_content(_BARE_PAGE.format(keys=f"{keys}<button>Clear</button>"))
    return Keypad(page)


def _press_to_sum(keypad: Keypad) -> tuple[float, str]:
    page, expected = keypad.page, []
    page.evaluate(_STOPWATCH)
    for _ in range(HANDS):
        hand = keypad.hand()
        keypad.press(hand, STEADY_MS)
        expected += keypad.sums(hand)
        tap(page, "Clear")
        expect(page.locator(".sum:visible b")).to_have_text("0")
    sums, timings = zip(*page.evaluate("presses"), strict=True)
    if list(sums) != expected:
        raise Failed(f"The sums painted were {sums}, not {expected}.")
    return percentile(timings, 95), f" (median {ms(median(timings))})"


def _quick_taps(at: Sitting, keypad: Keypad) -> Figure:
    slow = {"offline": False, "latency": LINK_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    at.devtools.send("Network.enable")
    at.devtools.send("Network.emulateNetworkConditions", slow)
    if at.page.evaluate(_ROUND_TRIP) < LINK_MS:
        raise Failed("This Chromium did not slow the link.")
    hand = keypad.hand()
    keypad.press(hand, QUICK_MS)
    with at.page.expect_response(lambda response: response.request.method == "POST"):
        tap(at.page, "Done")
    game = at.stored()
    stored = [game.rules.faces.write(card) for s in game.entries.values() for card in s.cards]
    in_place = sum(tapped == kept for tapped, kept in zip(hand, stored, strict=False))
    what = f"Card taps {QUICK_MS[0]} ms apart on a {LINK_MS} ms link, stored in order"
    return Figure(what, f"{in_place} of {CARDS}", "all", stored == hand)
