// Everything on the page that the code computed: numbers, formulas, claims, outputs and figures.
// `data-live` says of each whether it is being recomputed, has been, or still shows the lesson's own value.
import { element } from "../element.js";
import { figureIn } from "../figures.js";
import { loadScript } from "../scripts.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const OWN_VALUE = "Tarayıcıda yeniden hesaplanamadı; dersin özgün değeridir.";

/** `needs` are the values that it shows, each as a kind and an index. `show` takes them, or nothing for the page's own. */
const part = (box, needs, show) => ({ box, needs, show });

function text(box, kind) {
  const own = box.textContent;
  return part(box, [[kind, box.dataset[kind]]], (value = own) => {
    box.textContent = value;
    if (value !== own && kind === "number") box.title = `Dersteki değer: ${own}`;
    return value !== own;
  });
}

function formula(box) {
  const own = box.innerHTML;
  const pieces = JSON.parse(box.dataset.formula);
  const places = pieces.filter(Array.isArray);
  let turn = 0;
  return part(box, places, (...values) => {
    const at = ++turn;
    const isChanged = values.some((value, i) => places[i][0] !== "claim" && value !== places[i][2]);
    const filled = pieces.map((piece) => (!Array.isArray(piece) ? piece : piece[0] === "claim" ? "" : values[places.indexOf(piece)]));
    box.innerHTML = own;
    refute(box, values.includes(false));
    if (!isChanged) return false;
    const options = { displayMode: box.tagName === "DIV", strict: false };
    loadScript("katex/dist/katex.min.js")
      .then(() => at === turn && (box.innerHTML = katex.renderToString(filled.join(""), options)))
      .catch(() => at === turn && Object.assign(box, { title: OWN_VALUE }).setAttribute("data-live", "own"));
    return true;
  });
}

function refute(box, isFalse, words = "tutmuyor") {
  if (box.nextSibling?.classList?.contains("ders-refuted")) box.nextSibling.remove();
  box.toggleAttribute("data-false", isFalse);
  if (isFalse) box.after(element("strong", { class: "ders-refuted", tabindex: -1 }, words));
}

function claim(box) {
  return part(box, [["claim", box.dataset.claim]], (holds = true) => refute(box, !holds));
}

/** The options' verdicts follow their conditions. The note does not say which changed, since that is the answer. */
function quiz(box) {
  const conditions = [...box.querySelectorAll("[data-condition]")];
  const choices = conditions.map((condition) => condition.closest(".ders-choice"));
  const ticked = choices.map((choice) => choice.dataset.correct === "true");
  const needs = conditions.map((condition) => ["claim", condition.dataset.claim]);
  return part(box, needs, (...held) => {
    choices.forEach((choice, i) => {
      const isCorrect = ticked[i] === (held[i] ?? true);
      choice.dataset.correct = isCorrect;
      choice.querySelector(".ders-verdict").textContent = isCorrect ? "Doğru" : "Yanlış";
      choice.toggleAttribute("data-flipped", isCorrect !== ticked[i]);
    });
    refute(box, held.includes(false), "Bu sorunun yanıtı değişti; seçeneklerin açıklamaları dersteki sayılara göredir.");
  });
}

function output(box) {
  const code = box.querySelector("pre > code");
  const own = code.textContent;
  return part(box, [["output", box.dataset.block]], (printed = own) => {
    code.textContent = printed;
    return printed.trim() !== own.trim();
  });
}

function figure(box) {
  const show = (chart) => void (box.querySelector(".ders-picture") && figureIn(box).replace(chart));
  return part(box, [["chart", box.querySelector("[data-block]").dataset.block]], show);
}

export class Shown {
  #parts = [
    ...all("[data-number]").map((box) => text(box, "number")),
    ...all("[data-suffix]").map((box) => text(box, "suffix")),
    ...all("[data-formula]").map(formula),
    ...all("[data-claim]:not([data-condition])").map(claim),
    ...all(".ders-quiz:has([data-condition])").map(quiz),
    ...all(".ders-output[data-block]").map(output),
    ...all(".ders-figure:has(> [data-block])").map(figure),
  ];
  #waiting = new Set();
  #values;

  begin() {
    this.#values = { number: {}, suffix: {}, claim: {}, output: {}, chart: {} };
    this.#waiting = new Set(this.#parts);
    for (const { box } of this.#parts) box.dataset.live = "waiting";
  }

  take(changes) {
    for (const [kind, values] of Object.entries(changes)) Object.assign(this.#values[kind], values);
    for (const part of this.#waiting) {
      const values = part.needs.map(([kind, index]) => this.#values[kind][index]);
      if (values.includes(undefined)) continue;
      this.#waiting.delete(part);
      part.box.removeAttribute("title");
      part.box.dataset.live = part.show(...values) ? "changed" : "computed";
    }
  }

  /** Whatever the run did not reach goes back to the lesson's own value, and says so. */
  end() {
    for (const { box, show } of this.#waiting) {
      show();
      Object.assign(box, { title: OWN_VALUE }).dataset.live = "own";
    }
    this.#waiting.clear();
  }

  restore() {
    this.#waiting.clear();
    for (const { box, show } of this.#parts) {
      show();
      box.removeAttribute("title");
      delete box.dataset.live;
    }
  }

  get counts() {
    const claims = Object.values(this.#values.claim);
    const own = this.#parts.filter(({ box }) => box.dataset.live === "own" && !("suffix" in box.dataset));
    const refuted = claims.filter((holds) => !holds).length;
    return { numbers: Object.keys(this.#values.number).length, claims: claims.length, refuted, own: own.length };
  }
}
