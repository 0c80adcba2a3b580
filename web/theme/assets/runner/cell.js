// What a page's block and an exercise's cell share: the editor, the buttons, the last result and the saved copy.
import { button, element } from "../element.js";
import { createEditor } from "./editor.js";
import { PHASES } from "./python.js";
import { blockLink, chartPanel, describe, note, panel } from "./result.js";
import { save } from "./store.js";

export class Cell {
  editor;
  // Saved code is shown, but takes no part in any run until the reader runs or changes it.
  isUnasked = false;
  #result;
  #running = false;
  #resets = 0;
  #beforeReset;
  #status = element("span", { role: "status" });
  #progress = element("progress", { hidden: "", "aria-label": "İlerleme" });
  #panels = element("div", { class: "ders-result" });
  // The second click of a double click would stop what the first one started.
  #runButton = button("Çalıştır", ({ detail }) => detail < 2 && (this.#running ? this.page.python.stop() : this.run()));
  #resetButton = button("Sıfırla", () => this.#reset());
  #undoButton = button("Geri al", () => this.#undo());

  /** `number` is 0 for an exercise. `key` and `position` find the cell again among what was saved. */
  constructor(box, page, { kind, name, number, original, key, position }) {
    Object.assign(this, { box, page, kind, name, number, original, key, position });
    this.bar = element("div", { class: "ders-bar", role: "group", "aria-label": name });
    box.append(this.bar, this.#panels);
  }

  addControls(...own) {
    const name = element("small", { "aria-hidden": true }, this.name);
    this.bar.append(this.#runButton, ...own, this.#resetButton, this.#undoButton, this.#status, this.#progress, name);
    this.show("idle", "");
  }

  get source() {
    return this.editor?.input.value ?? this.original;
  }

  get edited() {
    return this.source !== this.original;
  }

  open() {
    const label = `${this.name}; çalıştırmak için Ctrl+Enter`;
    this.editor ??= createEditor(this.original, { label, onInput: () => this.changed(), onRun: () => this.run() });
    if (!this.editor.box.isConnected) this.bar.before(this.editor.box);
  }

  write(source) {
    this.open();
    this.editor.write(source);
    this.changed();
  }

  changed() {
    this.isUnasked = false;
    this.#beforeReset = undefined;
    const isKept = this.save();
    this.page.refresh();
    if (!isKept) this.show(this.box.dataset.state, "Tarayıcınız değişikliklerin saklanmasına izin vermiyor.");
    else if (!this.#result && !this.#running) this.show("idle", "");
  }

  save(more) {
    const { kind, position, source } = this;
    return save("cells", this.key, this.edited ? { kind, position, source, ...more } : undefined);
  }

  restore({ source }) {
    this.open();
    this.editor.write(source);
    this.isUnasked = true;
    this.show("idle", "Önceki ziyaretinizde yazdığınız kod; siz isteyene kadar çalıştırılmaz.");
  }

  async run(extra) {
    if (this.#running) return;
    this.isUnasked = false;
    const [job, resets, printed, notes] = [this.job(), this.#resets, new Text(), []];
    const editedEarlier = this.page.above(this).filter((block) => block.edited && !block.isUnasked);
    this.#running = true;
    this.clear();
    const outcome = await this.page.run(this, { ...job, ...extra }, (type, value) => {
      if (type === "cut") {
        notes.push(note("Çıktı çok uzun; yalnızca başı gösteriliyor."));
        return this.#panels.prepend(...notes);
      }
      if (type !== "print") return this.#showProgress(type, value);
      if (!printed.length) this.#panels.append(panel("Sizin çıktınız", printed));
      printed.appendData(value);
    });
    this.#running = false;
    if (resets !== this.#resets) return;
    const { state, status, panels } = this.interpret(outcome, describe(outcome, this.number, printed.data.trimEnd()));
    if (state !== "same" && editedEarlier.length) notes.push(editedNote(editedEarlier));
    this.#panels.replaceChildren(...notes, ...panels);
    this.#result = { state, status, job: outcome.interrupted ? undefined : JSON.stringify(job) };
    this.refresh();
    if (!outcome.interrupted && !outcome.failure) this.page.follow(this);
  }

  interpret({ chart }, described) {
    return chart ? { ...described, panels: [...described.panels, chartPanel(chart)] } : described;
  }

  /** A result is stale while the code that gave it, here or above, is not the code on the page. */
  get isStale() {
    return Boolean(this.#result?.job) && this.#result.job !== JSON.stringify(this.job());
  }

  refresh() {
    if (this.#running || !this.#result) return;
    if (this.isStale) this.show("stale", "Kod değişti; bu sonuç eskidi. Yeniden çalıştırın.");
    else this.show(this.#result.state, this.#result.status);
  }

  clear(status = "") {
    this.#result = undefined;
    this.#panels.replaceChildren();
    this.show("idle", status);
  }

  /** Back to the page's own code. Returns what was there, if it differed. */
  discard() {
    const lost = this.edited ? this.source : undefined;
    this.#resets += 1;
    this.page.forget(this, this.#running);
    this.close();
    this.save();
    this.clear();
    return lost;
  }

  close() {
    this.editor?.box.remove();
    this.editor = undefined;
  }

  show(state, status) {
    this.box.dataset.state = state;
    // Writing the same words again would have a screen reader repeat them.
    if (this.#status.textContent !== status) this.#status.textContent = status;
    this.#runButton.textContent = { running: "Durdur", broken: "Yeniden dene" }[state] ?? "Çalıştır";
    this.#resetButton.hidden = state === "idle" && !this.isResettable;
    this.#undoButton.hidden = this.#beforeReset === undefined;
    this.#progress.hidden = state !== "running";
  }

  #showProgress(type, value) {
    const onEarlier = type === "block" && value !== this.number;
    this.show("running", PHASES[type] ?? (onEarlier ? `${value}. blok çalışıyor…` : "Çalışıyor…"));
    if (type === "downloading") this.#progress.value = value;
    else this.#progress.removeAttribute("value");
  }

  #reset() {
    this.#beforeReset = this.discard();
    this.#runButton.focus();
    this.show("idle", "Kod ilk hâline döndü.");
    this.page.refresh();
    this.page.follow();
  }

  #undo() {
    this.write(this.#beforeReset);
    this.editor.input.focus();
  }
}

function editedNote(blocks) {
  const links = blocks.flatMap(({ number }) => [", ", blockLink(number, `${number}. blok`)]).slice(1);
  return note("Bu sonuç, yukarıda yaptığınız değişikliklerle hesaplandı: ", ...links, ".");
}
