"""What axe finds wrong with a page.

Axe is loaded once, in a window that opens the page, since it is slow until it has warmed up.
"""

from axe_playwright_python.base import AXE_SCRIPT

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The only rules of those that a change of colours can break.
COLOURS = ["color-contrast", "link-in-text-block"]

# Given no window, as in Node, axe takes that of each page that it is asked about.
_LOAD = """(script) => {
  const module = { exports: {} };
  new Function("window", "module", script)({}, module);
  window.axe = module.exports;
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-sample]" }] });

  // Contrast is most of axe's work, so it gets one sample of each look that has not yet passed.
  // A look is a part's kind, colours and type, with those of all that it lies in.
  const PAINT = ["color", "backgroundColor", "backgroundImage", "opacity", "textShadow",
    "fontSize", "fontWeight", "position", "visibility"];
  const numbers = new Map(), passed = new Set(), undecided = new WeakSet();
  const numbered = (look) => numbers.get(look) ?? numbers.set(look, numbers.size).get(look);
  const ownWords = (part) => part.matches("input, select, textarea") ? "field"
    : [...part.childNodes].map((node) => node.nodeType === Node.TEXT_NODE ? node.data : "")
      .join("").trim();
  const samplesOf = (page) => {
    const samples = new Map();
    const visit = (part, beneath) => {
      const style = page.getComputedStyle(part), words = ownWords(part);
      if (style.display === "none" || style.clipPath === "inset(50%)") return;
      const kind = [part.localName, part.getAttribute("class"), part.disabled, part.ariaDisabled];
      const look = numbered([beneath, ...kind, ...PAINT.map((name) => style[name])].join());
      // Axe gives no verdict on a lone letter, so the longest words stand for the rest.
      const isBest = words.length > (samples.get(look)?.words.length ?? 0);
      const isNew = !passed.has(look) && !undecided.has(part);
      if (isBest && isNew && part.checkVisibility()) samples.set(look, { part, words });
      for (const child of part.children) visit(child, look);
    };
    visit(page.document.documentElement, "");
    return samples;
  };

  const hasLinkInText = (page) => [...page.document.querySelectorAll("a:not(.button)")]
    .some((link) => page.getComputedStyle(link).display.startsWith("inline"));

  window.violations = async (page, runOnly, isRecoloured) => {
    const samples = samplesOf(page);
    if (isRecoloured && !samples.size && !hasLinkInText(page)) return [];
    samples.forEach(({ part }) => part.toggleAttribute("data-sample", true));
    const rules = await axe.run(page.document.documentElement, {
      runOnly, elementRef: true, selectors: false, preload: false, reporter: "as found",
    });
    const { passes } = rules.find(({ id }) => id === "color-contrast");
    const clear = new Set(passes.map(({ node }) => node.element));
    samples.forEach(({ part }, look) => {
      part.removeAttribute("data-sample");
      // What axe cannot judge, such as words over a picture, it cannot judge in other colours.
      clear.has(part) ? passed.add(look) : undecided.add(part);
    });
    return rules.flatMap(({ id, violations }) =>
      violations.map(({ node }) => [id, node.element.outerHTML.slice(0, 120)]));
  };
  // Axe's own reporters describe all that passed, which takes longer than the checks do.
  axe.addReporter("as found", (rules, options, done) => done(rules));
}"""
# An attribute weighs as much in a selector as `:active` does.
_HOLD_KEYS = """() => {
  const rewrite = (rule) => {
    if (rule.selectorText?.includes(":active")) {
      rule.selectorText = rule.selectorText.replaceAll(":active", "[data-held]");
    }
    [...rule.cssRules ?? []].forEach(rewrite);
  };
  const keys = document.querySelectorAll(".keys button");
  if (keys.length) [...document.styleSheets].forEach(rewrite);
  keys.forEach((key) => key.toggleAttribute("data-held", true));
  return keys.length;
}"""


def open_from_axe(window):
    """A page that `violations` can examine, for as long as it stays on that window's site."""
    window.evaluate(_LOAD, AXE_SCRIPT)
    with window.expect_popup() as opening:
        window.evaluate("() => { open(location.href) }")
    return opening.value


def violations(page):
    """In light and dark, and again with every key held down, as the keys are then left."""
    found = _found(page, "light", WCAG) + _found(page, "dark", COLOURS)
    if page.evaluate(_HOLD_KEYS):
        found += _found(page, "dark", COLOURS) + _found(page, "light", COLOURS)
    return found


def _found(page, scheme, rules):
    page.emulate_media(color_scheme=scheme)
    found = page.evaluate("(how) => opener.violations(window, ...how)", [rules, rules == COLOURS])
    return [(rule, scheme, html) for rule, html in found]
