// The seed's form under the title, and the bar that stays in view while the page differs from the published one.
import { button, element } from "../element.js";

const PARAMETER = "tohum";
const LARGEST_SEED = 2 ** 32 - 1;
const BAD_SEED = `Tohum, 0 ile ${LARGEST_SEED} arasında bir tamsayı olmalı.`;
// Each row's stream starts at the seed plus the row's number.
const SHARED_ROWS = 2000;
const NEAR_SEED = "Bu tohum dersinkine çok yakın; iki tablonun birçok satırı ortaktır. Uzak bir tohum seçin.";

/** As Python must have it: digits only, and no leading zero. */
function asSeed(text) {
  return /^\s*\d+\s*$/.test(text) && Number(text) <= LARGEST_SEED ? String(Number(text)) : undefined;
}

function summary({ numbers, claims, refuted, own }) {
  const verdict = refuted ? `Tutmayan iddia: ${refuted} / ${claims}.` : claims ? `${claims} iddianın hepsi tutuyor.` : "";
  const left = own ? `Hesaplanamayan ${own} öğe kesikli çerçeveyle gösteriliyor.` : "";
  return [`${numbers} sayı yeniden hesaplandı.`, verdict, left].filter(Boolean).join(" ");
}

function showNextRefuted() {
  const all = [...document.querySelectorAll(".ders-refuted")];
  const next = all.find((badge) => badge.dataset.seen === undefined) ?? all[0];
  if (next === all[0]) for (const badge of all) delete badge.dataset.seen;
  next.dataset.seen = "";
  for (let box = next; (box = box.parentElement.closest("details")); ) box.open = true;
  next.scrollIntoView({ block: "center" });
  next.focus({ preventScroll: true });
}

export class Controls {
  #lesson;
  #undoRestore;
  #input = element("input", { type: "text", inputmode: "numeric", size: 10, autocomplete: "off" });
  #problem = element("span", { role: "alert" });
  #status = element("span", { role: "status" });
  #buttons = {
    stop: button("Durdur", () => this.#lesson.python.stop()),
    retry: button("Yeniden dene", () => this.#lesson.follow()),
    next: button("Tutmayana git", showNextRefuted),
    restore: button("İlk hâline döndür", () => this.#restore()),
    undo: button("Geri al", () => this.#undoRestore()),
    close: button("Kapat", () => (this.bar.hidden = true)),
  };

  constructor(lesson) {
    this.#lesson = lesson;
    const content = [this.#status, ...Object.values(this.#buttons)];
    this.bar = element("div", { class: "ders-page-bar", role: "region", "aria-label": "Sayfanın durumu", hidden: "" }, ...content);
    lesson.onState = (state) => this.#show(state);
  }

  /** A link with a seed asks for that seed, so it runs the page's own code at once. */
  seedForm() {
    const random = button("Rastgele", () => this.#choose(String(crypto.getRandomValues(new Uint32Array(1))[0] >>> 1)));
    const invitation = element("span", {}, "Tohumu değiştirin; sayılar, şekiller ve cümleler yeniden hesaplansın.");
    const fields = [element("label", {}, "Tohum ", this.#input), element("button", {}, "Hesapla"), random];
    const form = element("form", { class: "ders-seed" }, ...fields, invitation, this.#problem);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#choose(this.#input.value);
    });
    this.#input.value = this.#lesson.ownSeed;
    const shared = new URLSearchParams(location.search).get(PARAMETER);
    if (shared !== null) this.#choose(shared);
    return form;
  }

  #choose(text) {
    const seed = asSeed(text);
    const distance = Math.abs(seed - this.#lesson.ownSeed);
    this.#problem.textContent = !seed ? BAD_SEED : distance && distance < SHARED_ROWS ? NEAR_SEED : "";
    this.#input.setAttribute("aria-invalid", !seed);
    if (seed) this.#lesson.setSeed(seed);
  }

  #restore() {
    const undo = this.#lesson.restore();
    this.#undoRestore = undo;
    this.#show({ state: "restored", message: "Sayfa ilk hâline döndü." });
    this.#buttons.undo.focus({ preventScroll: true });
  }

  #show({ state, message, counts }) {
    const seed = this.#lesson.seeded?.seed;
    const isOwnSeed = !seed || seed === this.#lesson.ownSeed;
    if (seed && this.bar.dataset.seed !== seed) this.#share(seed, isOwnSeed);
    const words = [!isOwnSeed && `Tohum ${seed}.`, message, counts && summary(counts)].filter(Boolean).join(" ");
    if (this.#status.textContent !== words) this.#status.textContent = words;
    const offered = {
      stop: state === "running",
      retry: state === "stopped",
      next: counts?.refuted,
      restore: state !== "restored",
      undo: state === "restored",
      close: state === "restored",
    };
    for (const [name, control] of Object.entries(this.#buttons)) control.hidden = !offered[name];
    this.bar.hidden = state === "own";
    this.bar.dataset.state = state;
  }

  #share(seed, isOwnSeed) {
    this.#input.value = this.bar.dataset.seed = seed;
    const url = new URL(location);
    if (isOwnSeed) url.searchParams.delete(PARAMETER);
    else url.searchParams.set(PARAMETER, seed);
    history.replaceState(history.state, "", url);
  }
}
