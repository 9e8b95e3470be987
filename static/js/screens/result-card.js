// Draws the summary's result, places and story on a canvas, in the light theme whatever the phone's.
const WIDTH = 1080;
const MARGIN = 64;
const [LEFT, RIGHT] = [MARGIN, WIDTH - MARGIN];
const COLOUR = { page: "#f7f2e6", gold: "#f3d27a", ink: "#22291f", quiet: "#596052", line: "#ddd4bd" };
const SANS = 'system-ui, "Noto Sans", sans-serif';
const SERIF = '"Iowan Old Style", "Noto Serif", Georgia, serif';
const STYLE = {
  headline: { size: 76, weight: 700, family: SERIF },
  name: { size: 44, weight: 700 },
  text: { size: 34 },
  quiet: { size: 32, colour: COLOUR.quiet },
};

const words = (selector, within = document) => within.querySelector(selector)?.textContent.trim() ?? "";
// Keeps right-to-left text from reordering its line, as <bdi> does on the page.
const isolated = (text) => text && `\u2068${text}\u2069`;

export function drawResult() {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: 1 });
  const pen = canvas.getContext("2d");
  // The first pass only measures, since a canvas is wiped when its height is set.
  const banner = heading(pen);
  canvas.height = body(pen, banner);
  fill(pen, COLOUR.page, 0, 0, WIDTH, canvas.height);
  fill(pen, COLOUR.gold, 0, 0, WIDTH, banner);
  body(pen, heading(pen));
  return canvas;
}

// Each part draws downwards from `y`, and returns where it ended.
function heading(pen) {
  const title = words("#occasion bdi");
  let y = write(pen, isolated(title) + words("#occasion").slice(title.length), STYLE.text, MARGIN);
  y = write(pen, words("#result h1"), STYLE.headline, y + 8);
  return write(pen, words("#progress"), STYLE.text, y) + MARGIN * 0.75;
}

function body(pen, top) {
  let y = top + 12;
  for (const row of document.querySelectorAll("#places li")) y = place(pen, row, y);
  y += 20;
  for (const tale of document.querySelectorAll("#story p")) y = write(pen, tale.textContent, STYLE.text, y + 14);
  y = write(pen, isolated(words("#written-note")), { ...STYLE.text, family: SERIF }, y + 24);
  return write(pen, "Scored with Baashek", STYLE.quiet, y + 20) + MARGIN * 0.75;
}

function place(pen, row, top) {
  const y = top + 20;
  const [nameLeft, nameRight] = [LEFT + 110, RIGHT - 170];
  const placed = write(pen, words(".place", row), STYLE.quiet, y + 10, LEFT, nameLeft - 10);
  write(pen, words(".total", row), { ...STYLE.name, align: "right" }, y, nameRight, RIGHT);
  const named = write(pen, isolated(words("bdi", row)), STYLE.name, y, nameLeft, nameRight);
  const bottom = Math.max(placed, write(pen, words(".quiet", row), STYLE.quiet, named, nameLeft)) + 14;
  fill(pen, COLOUR.line, LEFT, bottom, RIGHT - LEFT, 2);
  return bottom;
}

function write(pen, text, style, top, left = LEFT, right = RIGHT) {
  const { size, weight = 400, family = SANS, colour = COLOUR.ink, align = "left" } = style;
  Object.assign(pen, { font: `${weight} ${size}px ${family}`, fillStyle: colour, textAlign: align });
  const lines = wrapped(pen, text, right - left);
  const lineHeight = Math.round(size * 1.3);
  lines.forEach((line, at) => pen.fillText(line, align === "left" ? left : right, top + size + at * lineHeight));
  return top + lines.length * lineHeight;
}

// Breaks at spaces and hyphens, and inside a word too long for a line, as in scripts that have no spaces.
function wrapped(pen, text, width) {
  const fits = (line) => pen.measureText(line.trimEnd()).width <= width;
  const pieces = (text.match(/[^\s-]+-*\s*|-+\s*/g) ?? []).flatMap((word) => (fits(word) ? [word] : letters(word)));
  const lines = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && fits(last + piece)) lines[lines.length - 1] += piece;
    else lines.push(/\u2068[^\u2069]*$/.test(last) ? `\u2068${piece}` : piece);
  }
  return lines;
}

function letters(word) {
  return Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment) : [...word];
}

function fill(pen, colour, ...box) {
  pen.fillStyle = colour;
  pen.fillRect(...box);
}
