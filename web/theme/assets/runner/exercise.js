// The reader's own cell in an exercise. It sees the page's names, and nothing from another exercise or a solution.
import { button, element } from "../element.js";
import { Cell } from "./cell.js";

const VERDICTS = {
  right: "doğru.",
  printed: "bu ad tanımlı değil, ama doğru değer çıktınızda var.",
  wrong: "çözümdeki değerden farklı.",
  shape: "eleman sayısı çözümdekinden farklı.",
  missing: "henüz bir değer verilmemiş.",
};
const isRight = (verdict) => verdict === "right" || verdict === "printed";

export const starterFor = (names) => names.map((name) => `${name} = ...`).join("\n");

export class Exercise extends Cell {
  constructor(frame, page, position, names, key) {
    const box = element("div", { class: "ders-answer highlight", id: `alistirma-${position + 1}` });
    frame.querySelector(":scope > details").before(box);
    const name = `${position + 1}. alıştırma`;
    super(box, page, { kind: "exercise", name, number: 0, original: starterFor(names), key, position });
    this.open();
    this.addControls(button("Denetle", () => this.run({ compare: true })));
  }

  get isResettable() {
    return this.edited;
  }

  job() {
    return { exercise: this.position, source: this.source, sources: this.page.sources(this.page.above(this)), compare: false };
  }

  close() {
    this.editor.write(this.original);
  }

  restore(saved) {
    super.restore(saved);
    if (saved.solved) this.show("same", "Bu yanıt, önceki ziyaretinizde doğru çıkmıştı.");
  }

  interpret(outcome, described) {
    const { state, status, panels } = super.interpret(outcome, described);
    if (outcome.interrupted || outcome.failure) return { state, status, panels };
    if (outcome.verdicts === undefined) return { state: "ran", status: "Çalıştı.", panels };
    if (!outcome.verdicts) {
      return { state: "ran", status: "Çözüm bu tohumla ya da değişikliklerinizle tarayıcıda hesaplanamıyor.", panels };
    }
    const verdicts = Object.entries(outcome.verdicts);
    const right = verdicts.filter(([, verdict]) => isRight(verdict)).length;
    const solved = right === verdicts.length;
    this.save({ solved });
    const items = verdicts.map(([name, verdict]) =>
      element("li", { "data-right": isRight(verdict) }, element("code", {}, name), `: ${VERDICTS[verdict]}`),
    );
    return {
      state: solved ? "same" : "different",
      status: solved ? "Doğru." : `Doğru değer sayısı: ${right} / ${verdicts.length}.`,
      panels: [...panels, element("ul", { class: "ders-verdicts" }, ...items)],
    };
  }
}
