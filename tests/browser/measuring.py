"""What a reader would see of a page's words and buttons, measured in the browser."""

FAMILY = (
    *("Grandma", "Grandpa", "Uncle Joe", "Uncle Jim"),
    *("Auntie Sue", "Auntie Pam", "Mia", "Christopher"),
)
TWELVE = (*FAMILY, "Mohammed Ali", "Christabella", "Maximilianus", "Bo")

# Words that are broken over lines, cut off by a box, or that run out of their panel or button.
# The names in `excused` are too long for any line.
SPOILT_WORDS = """(excused) => {
  const spoilt = [], range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const isCut = (box, part) => {
    for (; part; part = part.parentElement) {
      const style = getComputedStyle(part), edge = part.getBoundingClientRect();
      if (style.overflowX === "auto" || style.clipPath !== "none") return false;
      const holds = style.overflowX !== "visible"
        || part.matches(".panel, .banner, .head > div, button, .button, body");
      if (holds && (box.left < edge.left - 1 || box.right > edge.right + 1)) return true;
    }
  };
  while (texts.nextNode()) {
    const text = texts.currentNode, part = text.parentElement;
    if (!part.checkVisibility() || part.closest(".unseen, caption, .row-name")) continue;
    if (excused && part.closest("bdi")) continue;
    for (const word of text.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
      if (/\\p{L}{2}/u.test(word[0]) && excused?.some((name) => name.includes(word[0]))) continue;
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = [...range.getClientRects()];
      // A first letter with a style of its own has a box of its own, on the same line.
      const isSplit = boxes.some((box) => box.top > (boxes[0].top + boxes[0].bottom) / 2);
      if (isSplit || boxes.some((box) => isCut(box, part))) spoilt.push(word[0]);
    }
  }
  return spoilt;
}"""

OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
SMALL_KEYS = """[...document.querySelectorAll(
    "button, .button, select, summary, input:not([type=hidden])")]
    .filter((key) => key.checkVisibility({visibilityProperty: true}))
    .map((key) => [key, key.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.99)
    .map(([key]) => key.outerHTML.slice(0, 80))"""

# All that is read or heard, hidden or not, but for names and what is marked as another language.
ALL_WORDS = """() => {
  const found = new Set(), told = ["title", "aria-label", "placeholder", "alt", "data-say"];
  const read = (part) => {
    if (part.matches?.("script, style, bdi, body [lang]")) return;
    if (part.nodeType === Node.TEXT_NODE) found.add(part.data.trim());
    for (const name of told) found.add(part.getAttribute?.(name) ?? "");
    (part.localName === "template" ? part.content : part).childNodes.forEach(read);
  };
  read(document.documentElement);
  return [...found].join("\\n");
}"""

_IN_SIGHT = """(parts) => parts.filter((part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const row = part.closest(".totals, th") ?? part;
  return [[left + 1, top + 1], [right - 1, bottom - 1]]
    .every(([x, y]) => row.contains(document.elementFromPoint(x, y)));
}).length"""


def in_sight(page, selector):
    """How many of these are wholly on the screen, with nothing lying over them."""
    page.wait_for_function("() => !document.querySelector('.just-tapped')")
    return page.locator(selector).evaluate_all(_IN_SIGHT)


def scrolls(page):
    return page.evaluate(
        """() => document.documentElement.scrollHeight > innerHeight
        || document.documentElement.scrollWidth > innerWidth"""
    )
