// The page as a whole: its seed and edits, and keeping what it shows in step with them.
import { INTERRUPTIONS, PHASES } from "./python.js";
import { Shown } from "./shown.js";

const NO_CHANGE = "{}";

export class Lesson {
  blocks = [];
  exercises = [];
  seeded;
  /** Hears of the page's state: `{ state, message, counts }`. */
  onState = () => {};
  #shown = new Shown();
  // The code that the page's numbers come from or are being computed from, and whether that work was cut short.
  #followed = NO_CHANGE;
  #isUnfinished = false;
  #turn = 0;
  #editsThatRan = new Set();

  constructor(python) {
    this.python = python;
  }

  get cells() {
    return [...this.blocks, ...this.exercises];
  }

  get isChanged() {
    return this.#followed !== NO_CHANGE;
  }

  above(cell) {
    return this.blocks.filter(({ box }) => box.compareDocumentPosition(cell.box) & Node.DOCUMENT_POSITION_FOLLOWING);
  }

  /** The code of those blocks that are not as published, by index. */
  sources(blocks = this.blocks) {
    return Object.fromEntries(blocks.filter((b) => b.active !== b.published).map((b) => [b.index, b.active]));
  }

  run(cell, job, onEvent) {
    for (const ran of [...this.above(cell), cell]) if (ran.edited && !ran.isUnasked) this.#editsThatRan.add(ran);
    return this.python.run(job, onEvent);
  }

  /** Edited code may have changed a module, which only a new Python undoes. */
  forget(cell, running) {
    if (!running && !this.#editsThatRan.has(cell)) return;
    this.python.stop();
    this.#editsThatRan.clear();
  }

  refresh() {
    for (const cell of this.cells) cell.refresh();
  }

  setSeed(seed) {
    this.seeded.seed = seed;
    this.refresh();
    return this.follow();
  }

  /** Back to the published page. Returns a function that undoes this. Answers to exercises stay. */
  restore() {
    const seed = this.seeded?.seed;
    const edits = this.blocks.map((block) => [block, block.isUnasked, block.discard()]).filter(([, , lost]) => lost);
    if (this.seeded) this.seeded.seed = this.ownSeed;
    this.refresh();
    this.follow();
    return () => {
      if (seed) this.seeded.seed = seed;
      for (const [block, isUnasked, source] of edits) {
        block.write(source);
        block.isUnasked = isUnasked;
      }
      this.follow();
    };
  }

  #resume() {
    this.#isUnfinished = true;
    return this.follow();
  }

  /** Recomputes the page if its code has changed. The cell that has just run keeps its own result. */
  async follow(justRan) {
    const sources = this.sources();
    const wanted = JSON.stringify(sources);
    if (wanted === this.#followed && !this.#isUnfinished) return;
    const turn = ++this.#turn;
    this.#followed = wanted;
    this.#isUnfinished = false;
    for (const block of this.blocks) if (block.isStale && !block.edited && block !== justRan) block.clear();
    if (!this.isChanged) {
      this.#shown.restore();
      return this.onState({ state: "own" });
    }
    for (const block of this.blocks) if (block.edited && !block.isUnasked) this.#editsThatRan.add(block);
    this.#shown.begin();
    const { interrupted, superseded } = await this.python.run({ page: true, sources }, (type, value) => {
      if (turn !== this.#turn) return;
      if (type === "changes") this.#shown.take(value);
      this.onState({ state: "running", message: PHASES[type] ?? "Sayfa yeniden hesaplanıyor…" });
    });
    if (turn !== this.#turn) return;
    // It gave way to a cell, and now takes its turn after that.
    if (superseded) return this.#resume();
    this.#shown.end();
    this.#isUnfinished = Boolean(interrupted);
    this.onState({ state: interrupted ? "stopped" : "done", message: INTERRUPTIONS[interrupted], counts: this.#shown.counts });
  }
}
