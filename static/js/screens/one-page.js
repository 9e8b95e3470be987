// Gives a summary the largest type in which it prints on one page. A copy is laid out by the print
// styles, out of sight. The choice is kept as classes, since the pocket edition prints a likeness.

/** @typedef {{ size: number, classes: string[] }} Layout */

// In points. summary-print.css has a class for each.
const SIZES = [16, 14, 13, 12, 11, 10, 9, 8, 7];
// Inside the margins: the width of A4 and the height of Letter, less a little to spare.
const PAGE = { width: 521, height: 708 };
const COLUMN_PADDING = 4;
const POINTS_A_PIXEL = 0.75;
// In ems. A longer word of a name may be broken into pieces.
const LONGEST_WHOLE_WORD = 11;
const SHORTEST_PIECE = 5;
const LARGEST_UPRIGHT = 11;

/** @type {(size: number) => Layout} */
const sideBySide = (size) => ({ size, classes: ["side-by-side"] });
/** Each running total goes under its score. @type {(size: number) => Layout} */
const stacked = (size) => ({ size, classes: [] });
/** @type {(size: number) => Layout} */
const withChartBeside = (size) => ({ size, classes: ["side-by-side", "chart-beside"] });

// A chart is cramped beside the sheet, so it goes there only for a gain of two points.
/** @type {(layout: Layout) => number} */
const worth = ({ size, classes }) => size - (classes.includes("chart-beside") ? 1.5 : 0);

function fitOnePage() {
  const main = document.querySelector("main.summary:not(.fitted)");
  if (!main) return;
  const page = document.createElement("div");
  page.style.cssText = `position: fixed; top: 0; visibility: hidden; width: ${PAGE.width}pt`;
  const copy = /** @type {HTMLElement} */ (main.cloneNode(true));
  const shadow = page.attachShadow({ mode: "closed" });
  shadow.adoptedStyleSheets = [printStyles()];
  shadow.append(copy);
  document.body.append(page);
  choose(copy, () => page.offsetHeight * POINTS_A_PIXEL <= PAGE.height);
  page.remove();
  main.className = copy.className;
}

function printStyles() {
  const rules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .flatMap((rule) => {
      if (!(rule instanceof CSSMediaRule)) return [rule];
      return rule.media.mediaText === "print" ? [...rule.cssRules] : [];
    });
  const styles = new CSSStyleSheet();
  styles.replaceSync(rules.map((rule) => rule.cssText).join("\n"));
  return styles;
}

/** @type {(summary: HTMLElement, isShortEnough: () => boolean) => void} */
function choose(summary, isShortEnough) {
  const word = widestWord(summary);
  /** @param {Layout} layout */
  const fits = (layout, wholeWord = word) => {
    layOut(summary, layout, wholeWord);
    return isShortEnough() && isNarrowEnough(summary);
  };
  /** @type {Layout | undefined} */
  let best;
  for (const kind of [sideBySide, stacked, withChartBeside]) {
    const toBeat = best ? worth(best) : 0;
    const better = SIZES.map(kind).filter((layout) => worth(layout) > toBeat);
    best = largestThatFits(better, fits) ?? best;
  }
  if (best) return layOut(summary, best, word);
  // Broken names take less height than upright ones, and are better than a second page.
  if (fits(sideBySide(7), 0)) return;
  // It runs on to another page anyway, so its type may as well be easy to read.
  layOut(summary, sideBySide(9), word);
  if (!isNarrowEnough(summary)) layOut(summary, stacked(9), word);
}

/**
 * By halving, since each try takes a slow phone a moment.
 * @type {(layouts: Layout[], fits: (layout: Layout) => boolean) => Layout | undefined}
 */
function largestThatFits(layouts, fits) {
  const middle = Math.floor(layouts.length / 2);
  const layout = layouts[middle];
  if (!layout) return undefined;
  if (fits(layout)) return largestThatFits(layouts.slice(0, middle), fits) ?? layout;
  return largestThatFits(layouts.slice(middle + 1), fits);
}

/** Among the names that head the sheet, in ems. @param {HTMLElement} summary */
function widestWord(summary) {
  const names = [...summary.querySelectorAll("thead bdi")];
  const widths = names.map((name) => {
    const { style } = /** @type {HTMLElement} */ (name);
    style.cssText =
      "width: min-content; overflow-wrap: normal; writing-mode: initial; font-size: 20px";
    const ems = name.getBoundingClientRect().width / 20;
    style.cssText = "";
    return ems > LONGEST_WHOLE_WORD ? SHORTEST_PIECE : ems;
  });
  return Math.max(0, ...widths);
}

/**
 * Names shrink a little to stay whole, and past that they are read from the side.
 * @type {(summary: HTMLElement, layout: Layout, word: number) => void}
 */
function layOut(summary, { size, classes }, word) {
  summary.className = ["summary", "fitted", `figures-${size}`, ...classes].join(" ");
  const column = summary.querySelector("thead th + th");
  const room = (column?.getBoundingClientRect().width ?? 0) * POINTS_A_PIXEL - COLUMN_PADDING;
  const whole = SIZES.find((names) => names <= size && names >= 0.6 * size && names * word <= room);
  if (whole) summary.classList.add(`names-${whole}`);
  else summary.classList.add(`names-${Math.min(size, LARGEST_UPRIGHT)}`, "names-upright");
}

/** Whether every name and figure stays in its own column. @param {HTMLElement} summary */
function isNarrowEnough(summary) {
  return [...summary.querySelectorAll("thead bdi:not(.no-print), .cell > :not(.unseen)")].every(
    (part) => {
      const own = part.getBoundingClientRect();
      const column = part.closest("th, td")?.getBoundingClientRect() ?? own;
      return own.left >= column.left && own.right <= column.right;
    },
  );
}

// An older browser prints at the fixed size.
if ("adoptedStyleSheets" in document) {
  // No sooner, since it would hold up the result on a slow phone. News takes the classes away.
  addEventListener("beforeprint", fitOnePage);
  // Until the web font comes, words are measured in another.
  document.fonts.addEventListener("loadingdone", () => {
    const fitted = document.querySelector("main.summary.fitted");
    fitted?.setAttribute("class", "summary");
    if (fitted) fitOnePage();
  });
}
