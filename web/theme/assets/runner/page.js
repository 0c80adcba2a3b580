// Gives each code block either its buttons or a link to the notebook. The build says which; see src/coursekit/outputs/runner/.
import { Block } from "./block.js";
import { element } from "./element.js";
import { Python } from "./python.js";

class Page {
  blocks = [];
  #editsThatRan = new Set();

  constructor(python) {
    this.python = python;
  }

  upTo(last) {
    return this.blocks.filter((block) => block.number <= last.number);
  }

  run(last, job, onEvent) {
    for (const block of this.upTo(last)) if (block.edited) this.#editsThatRan.add(block);
    return this.python.run(job, onEvent);
  }

  /** Edited code may have changed a module, which only a new Python undoes. */
  forget(block, running) {
    if (!running && !this.#editsThatRan.has(block)) return;
    this.python.stop();
    this.#editsThatRan.clear();
  }

  refresh() {
    for (const block of this.blocks) block.refresh();
  }
}

function notebookOffer(href) {
  const link = element("a", { href, download: "" }, "defteri indirin");
  return element("div", { class: "ders-bar" }, element("span", {}, "Bu blok tarayıcıda çalışmaz; denemek için ", link, "."));
}

function setUp({ root: relativeRoot, python, runnable, notebook }) {
  const root = new URL(relativeRoot, location.href).href;
  const page = new Page(new Python({ root, ...python }));
  document.querySelectorAll(".ders-code[data-block]").forEach((box, position) => {
    box.id ||= `blok-${position + 1}`;
    if (runnable.includes(Number(box.dataset.block))) page.blocks.push(new Block(box, position + 1, page));
    else if (notebook) box.append(notebookOffer(root + notebook));
  });
}

const settings = document.getElementById("ders-runner");
if (settings) setUp(JSON.parse(settings.textContent));
