// One of the page's own blocks. Its code and its output stay in the page, for print.
import { button } from "../element.js";
import { figureIn } from "../figures.js";
import { Cell } from "./cell.js";
import { numberLines } from "./editor.js";

const SEED = /^( *TOHUM *= *)(\d[\d_]*)(?= *(?:#.*)?$)/m;

export const codeOf = (box) => box.querySelector("pre > code").textContent.replace(/\n$/, "");

export class Block extends Cell {
  #editButton = button("Düzenle", () => this.#edit());

  constructor(box, page, number, key) {
    const original = codeOf(box);
    super(box, page, { kind: "block", name: `${number}. blok`, number, original, key, position: number });
    this.index = Number(box.dataset.block);
    // `original` follows the reader's seed; this does not.
    this.published = original;
    this.figure = document.querySelector(`.ders-figure:has(> [data-block="${this.index}"]):has(.ders-picture)`);
    numberLines(box.querySelector("pre > code"), original);
    // An exercise has its own cell for the reader's code.
    this.addControls(...(box.closest(".alistirma") ? [] : [this.#editButton]));
  }

  /** The code that takes part in a run. */
  get active() {
    return this.isUnasked ? this.original : this.source;
  }

  get isResettable() {
    return Boolean(this.editor);
  }

  get seed() {
    return this.active.match(SEED)?.[2].replaceAll("_", "");
  }

  set seed(seed) {
    const seeded = (source) => source.replace(SEED, `$1${seed}`);
    const before = this.original.match(SEED)[2];
    [...this.box.querySelectorAll("pre > code .mi")].find((token) => token.textContent === before).textContent = seed;
    this.original = seeded(this.original);
    this.editor?.write(seeded(this.source));
  }

  job() {
    return { block: this.index, sources: this.page.sources([...this.page.above(this), this]) };
  }

  interpret(outcome, described) {
    if (!this.figure) return super.interpret(outcome, described);
    if (outcome.chart) figureIn(this.figure).replace(outcome.chart);
    return described;
  }

  discard() {
    if (this.figure && !this.page.isChanged) figureIn(this.figure).replace();
    return super.discard();
  }

  show(state, status) {
    super.show(state, status);
    this.#editButton.hidden = Boolean(this.editor);
  }

  #edit() {
    this.open();
    this.editor.input.focus();
    const hint = matchMedia("(pointer: fine)").matches ? "Ctrl+Enter ile de çalıştırabilirsiniz." : "";
    this.show(this.box.dataset.state, this.bar.querySelector("[role=status]").textContent || hint);
  }
}
