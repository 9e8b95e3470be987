// The card picker. A tap is drawn at once, from the key itself; the server's verdict follows.
import { isBounce, onTap, REPEAT_MS, whenAndWhere } from "../page/tap.js";
import { make } from "../page/trouble.js";

// The tap is painted before the server is asked, and a run of quick taps asks once.
const PAUSE_MS = 250;
const WAITING = "The verdict waits for the connection. Your cards are kept.";

export class Picker {
  constructor(form, onChange = () => {}) {
    Object.assign(this, { form, onChange, box: form.elements.cards });
    this.keys = new Map([...form.querySelectorAll("[name=tap]:not(.tool, .no-script)")].map((key) => [key.value, key]));
    onTap(form, "[name=tap]", (key, event) => this.#tapped(key, event));
    form.addEventListener("htmx:config:request", ({ detail }) => (this.asking = detail.ctx));
    form.addEventListener("htmx:error", ({ detail }) => {
      // A request that a later tap called off says nothing about the connection.
      if (detail.ctx === this.asking) this.#say(WAITING);
    });
    document.addEventListener("reachable", () => {
      if (form.querySelector(".message").textContent === WAITING) this.judge();
    });
    this.box.addEventListener("input", () => this.#changed());
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.box.blur();
    });
    // A single-line box would join pasted lines with nothing between them.
    this.box.addEventListener("paste", (event) => {
      event.preventDefault();
      const text = event.clipboardData.getData("text").trim().replace(/\s*[\r\n]+\s*/g, "; ");
      this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, "end");
      this.#changed();
    });
  }

  get text() {
    return this.box.value;
  }

  // The server's answer, if it is about the cards that are held now.
  get verdict() {
    const verdict = this.form.querySelector(".verdict");
    return verdict.dataset.for === this.text ? verdict.dataset : null;
  }

  // One word a card, or null while typed text waits to be read.
  get cards() {
    const words = (this.verdict?.cards ?? this.text).split(" ").filter(Boolean);
    return this.verdict?.cards !== undefined || words.every((word) => this.keys.has(word)) ? words : null;
  }

  judge() {
    htmx.trigger(this.form, "hand");
  }

  #tapped(key, event) {
    const previous = this.lastTap;
    this.lastTap = { key: key.value, ...whenAndWhere(event) };
    if (isBounce(previous, this.lastTap, REPEAT_MS)) return;
    if (key.value === "type") return this.#toggleBox();
    const held = this.cards ?? this.text.split(" ").filter(Boolean);
    const isTool = key.classList.contains("tool");
    const cards = isTool ? held.slice(0, key.value === "back" ? -1 : 0) : [...held, key.value];
    this.box.value = cards.join(" ");
    this.#changed(isTool ? null : key);
  }

  #toggleBox() {
    if (this.box.parentElement.classList.toggle("open")) this.box.focus();
  }

  #changed(added) {
    // An answer about fewer cards must not land on top of this tap.
    this.asking = null;
    htmx.trigger(this.form, "htmx:abort");
    this.#draw(added);
    this.onChange(this);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.judge(), PAUSE_MS);
  }

  // One more card joins the arrangement that is showing, so that the others stay put.
  #draw(added) {
    const { cards, form } = this;
    const hand = form.querySelector(".held .hand");
    if (!added || "refused" in form.querySelector(".verdict").dataset) {
      const faces = cards?.filter((card) => this.keys.has(card)).map((card) => face(this.keys.get(card)));
      hand.replaceChildren(make("span", { className: "meld" }));
      hand.firstChild.append(...(faces ?? []));
    } else {
      hand.lastElementChild.append(face(added));
    }
    // What was said, and the ways to lay them, were about other cards.
    this.#say("");
    const sum = form.querySelector(".sum");
    sum.textContent = cards ? `${cards.length} ${cards.length === 1 ? "card" : "cards"}` : "";
  }

  #say(textContent) {
    const words = textContent ? [make("p", { className: "quiet", textContent })] : [];
    this.form.querySelector(".message").replaceChildren(...words);
  }
}

function face(key) {
  const card = make("span", { className: `card ${key.className}` });
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", key.getAttribute("aria-label"));
  card.append(...[...key.querySelectorAll("b, svg")].map((part) => part.cloneNode(true)));
  return card;
}
