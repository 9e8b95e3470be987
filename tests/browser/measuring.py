"""What a reader would see of a page's words and buttons, measured in the browser."""

FAMILY = (
    *("Grandma", "Grandpa", "Uncle Joe", "Uncle Jim"),
    *("Auntie Sue", "Auntie Pam", "Mia", "Christopher"),
)
TWELVE = (*FAMILY, "Mohammed Ali", "Christabella", "Maximilianus", "Bo")

# Words that are broken over lines, cut off by a box, or that run out of their panel or button.
SPOILT_WORDS = """() => {
  const spoilt = [], range = new Range();
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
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
    for (const word of text.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = [...range.getClientRects()];
      if (boxes.length > 1 || boxes.some((box) => isCut(box, part))) spoilt.push(word[0]);
    }
  }
  return spoilt;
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
