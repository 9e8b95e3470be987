// The summary as text, and drawn on a canvas in the light theme whatever the phone's.
import { _ } from "../page/language.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ size: number, weight?: number, colour?: string, align?: CanvasTextAlign }} Style */

const WIDTH = 1080;
const MARGIN = 56;
const [LEFT, RIGHT] = [MARGIN, WIDTH - MARGIN];
const PLOT_HEIGHT = 440;
const COLOUR = {
  felt: "#15513a",
  onFelt: "#cfe5d8",
  gold: "#f6d061",
  white: "#fff",
  ink: "#17211c",
  quiet: "#535e57",
  line: "#e4ddcf",
  danger: "#b3241c",
};
const NAME = { size: 44, weight: 700 };
const QUIET = { size: 30, colour: COLOUR.quiet };
const ON_FELT = { size: 34, colour: COLOUR.onFelt };
const LABEL = { size: 28, weight: 600 };

/** @type {(selector: string, within?: ParentNode) => Element[]} */
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
/** @type {(selector: string, within?: ParentNode) => string} */
const words = (selector, within = document) =>
  within.querySelector(selector)?.textContent?.replace(/\s+/g, " ").trim() ?? "";
/** Keeps right-to-left text from reordering its line, as <bdi> does. @param {string} text */
const isolated = (text) => text && `\u2068${text}\u2069`;
/** @param {string} name */
const safe = (name) => (/[\u0590-\u08ff]/.test(name) ? isolated(name) : name);
/** @param {Element} part */
const colourOf = (part) => getComputedStyle(part).getPropertyValue("--player");

export function resultAsText() {
  const places = all("#places li").map((row) => {
    const [name, fate] = [words("bdi", row), words(".tag", row)];
    const parts = [words(".place", row), safe(name), words(".total", row), fate && `(${fate})`];
    return parts.filter(Boolean).join(" ");
  });
  const top = ["#occasion", "#result h1", "#progress"].map((selector) => words(selector));
  return [...top, ...places, ...evening()].filter(Boolean).join("\n");
}

/** The evening's wins and who pays whom, a line each. */
function evening() {
  return all("#tonight > span, #stakes :is(p, li)").map((line) => {
    const parts = [...line.childNodes].map(({ nodeName, textContent }) =>
      nodeName === "BDI" ? safe(textContent ?? "") : textContent,
    );
    return parts.join("").replace(/\s+/g, " ").trim();
  });
}

export function drawResult() {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: 1 });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  // The first pass only measures, since a canvas is wiped when its height is set.
  const banner = heading(pen);
  canvas.height = body(pen, banner);
  fill(pen, COLOUR.white, 0, 0, WIDTH, canvas.height);
  fill(pen, COLOUR.felt, 0, 0, WIDTH, banner);
  body(pen, heading(pen));
  return canvas;
}

/** Each part draws downwards, and returns where it ended. @param {Pen} pen */
function heading(pen) {
  const title = words("#occasion bdi");
  const colour = document.querySelector(".won") ? COLOUR.gold : COLOUR.white;
  let y = write(pen, isolated(title) + words("#occasion").slice(title.length), ON_FELT, 44);
  y = write(pen, words("#result h1"), { size: 76, weight: 800, colour }, y + 4);
  return write(pen, words("#progress"), ON_FELT, y) + 40;
}

/** @type {(pen: Pen, top: number) => number} */
function body(pen, top) {
  let y = top + 8;
  for (const row of all("#places li")) y = place(pen, row, y);
  if (document.querySelector(".chart")) y = chart(pen, y + 44);
  for (const line of evening()) y = write(pen, line, { size: 32, weight: 600 }, y + 12);
  for (const tale of all("#story p")) y = write(pen, tale.textContent ?? "", { size: 32 }, y + 12);
  y = write(pen, isolated(words("#written-note")), { size: 32 }, y + 20);
  return write(pen, _("Scored with Baashek"), QUIET, y + 8) + 40;
}

/** @type {(pen: Pen, row: Element, top: number) => number} */
function place(pen, row, top) {
  const y = top + 18;
  const placeWords = all(".place").flatMap((it) => it.textContent?.split(" ") ?? []);
  const edge = LEFT + Math.max(80, widest(pen, placeWords, QUIET) + 4);
  const [middle, left, right] = [edge + 40, edge + 96, RIGHT - 170];
  const placed = write(pen, words(".place", row), QUIET, y + 10, LEFT, edge);
  const badge = /** @type {HTMLElement} */ (row.querySelector(".badge"));
  pen.fillStyle = colourOf(badge);
  pen.beginPath();
  pen.arc(middle, y + 29, 35, 0, 2 * Math.PI);
  pen.fill();
  use(pen, { ...LABEL, colour: COLOUR.white, align: "center" });
  pen.fillText(badge.dataset.initials ?? "", middle, y + 39);
  write(pen, words(".total", row), { ...NAME, align: "right" }, y, right, RIGHT);
  const named = write(pen, isolated(words("bdi", row)), NAME, y, left, right);
  const bottom = Math.max(placed, write(pen, words(".tag", row), QUIET, named, left)) + 16;
  fill(pen, COLOUR.line, LEFT, bottom, RIGHT - LEFT, 2);
  return bottom;
}

/** The page's chart, whose positions are percentages. @type {(pen: Pen, top: number) => number} */
function chart(pen, top) {
  const labels = [words(".labels > text"), ...all(".label").map((it) => words("bdi", it))];
  const [left, right] = [LEFT + 80, RIGHT - widest(pen, labels, LABEL) - 44];
  /** @param {string | null | undefined} percent */
  const x = (percent) => left + (parseFloat(percent ?? "") / 100) * (right - left);
  /** @param {string | null | undefined} percent */
  const y = (percent) => top + (parseFloat(percent ?? "") / 100) * PLOT_HEIGHT;

  for (const level of all(".chart .level")) {
    const at = y(level.querySelector("line")?.getAttribute("y1"));
    const limit = level.matches(".limit") && COLOUR.danger;
    fill(pen, limit || COLOUR.line, left, at - 1, right - left, 2);
    use(pen, { ...QUIET, colour: limit || COLOUR.quiet, align: "right" });
    pen.fillText(words("text", level), left - 14, at + 10);
  }
  use(pen, { ...QUIET, align: "center" });
  for (const round of all(".plot > text")) {
    pen.fillText(round.textContent ?? "", x(round.getAttribute("x")), y("100") + 42);
  }
  use(pen, QUIET);
  pen.fillText(words(".labels > text"), right + 44, y("100") + 42);

  for (const label of all(".labels > g")) {
    const trace = `.trace[data-seat="${label.getAttribute("data-seat")}"]`;
    let end = [0, 0];
    for (const line of all(`${trace} polyline`)) {
      const pairs = line.getAttribute("points")?.trim().split(" ") ?? [];
      const points = pairs.map((pair) => [x(pair), y(pair.split(",")[1])]);
      stroke(pen, colourOf(label), 7, points);
      end = points[points.length - 1] ?? end;
    }
    const at = y(label.querySelector("line")?.getAttribute("y2"));
    stroke(pen, colourOf(label), 2, [end, [right, end[1] ?? at], [right + 36, at]]);
    use(pen, LABEL);
    pen.fillText(isolated(words("bdi", label)), right + 44, at + 10);
  }
  return y("100") + 70;
}

/** @type {(pen: Pen, colour: string, lineWidth: number, points: number[][]) => void} */
function stroke(pen, colour, lineWidth, points) {
  Object.assign(pen, { strokeStyle: colour, lineWidth, lineJoin: "round", lineCap: "round" });
  pen.beginPath();
  for (const [x = 0, y = 0] of points) pen.lineTo(x, y);
  pen.stroke();
}

/** @type {(pen: Pen, style: Style) => void} */
function use(pen, { size, weight = 400, colour = COLOUR.ink, align = "left" }) {
  const font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(pen, { font, fillStyle: colour, textAlign: align });
}

/** @type {(pen: Pen, texts: string[], style: Style) => number} */
function widest(pen, texts, style) {
  use(pen, style);
  return Math.max(0, ...texts.map((text) => pen.measureText(text).width));
}

/** @type {(pen: Pen, text: string, style: Style, top: number, left?: number, right?: number) => number} */
function write(pen, text, style, top, left = LEFT, right = RIGHT) {
  use(pen, style);
  const lines = wrapped(pen, text, right - left);
  const lineHeight = Math.round(style.size * 1.3);
  const x = style.align === "right" ? right : left;
  lines.forEach((line, at) => pen.fillText(line, x, top + style.size + at * lineHeight));
  return top + lines.length * lineHeight;
}

/**
 * Breaks at spaces and hyphens, and inside a word too long for a line, as in scripts without spaces.
 * @type {(pen: Pen, text: string, width: number) => string[]}
 */
function wrapped(pen, text, width) {
  /** @param {string} line */
  const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
  // A letter keeps its marks, and an emoji its joined parts.
  const letter = /.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu;
  const pieces = (text.match(/[^\s-]+-*\s*|-+\s*/g) ?? []).flatMap((word) =>
    fits(word) ? [word] : (word.match(letter) ?? []),
  );
  /** @type {string[]} */
  const lines = [];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (last !== undefined && fits(last + piece)) lines[lines.length - 1] += piece;
    else lines.push(/\u2068[^\u2069]*$/.test(last ?? "") ? `\u2068${piece}` : piece);
  }
  return lines;
}

/** @type {(pen: Pen, colour: string, ...box: [number, number, number, number]) => void} */
function fill(pen, colour, ...box) {
  pen.fillStyle = colour;
  pen.fillRect(...box);
}
