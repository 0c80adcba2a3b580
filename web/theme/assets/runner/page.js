// Sets the page up to follow its code. The build says what can run; see src/coursekit/outputs/runner/.
import { element } from "../element.js";
import { Block, codeOf } from "./block.js";
import { Controls } from "./controls.js";
import { Exercise, starterFor } from "./exercise.js";
import { keepQuizzes, restoreCells } from "./kept.js";
import { Lesson } from "./lesson.js";
import { offerNotebook } from "./notebook.js";
import { Python } from "./python.js";
import { keysOf } from "./store.js";

function notebookOffer(words, href) {
  const link = element("a", { href, download: "" }, "defteri indirin");
  return element("div", { class: "ders-bar" }, element("span", {}, words, link, "."));
}

function addBlocks(lesson, runnable, notebook) {
  const boxes = [...document.querySelectorAll(".ders-code[data-block]")];
  keysOf(boxes.map(codeOf)).forEach((key, at) => {
    const box = boxes[at];
    box.id ||= `blok-${at + 1}`;
    if (runnable.includes(Number(box.dataset.block))) lesson.blocks.push(new Block(box, lesson, at + 1, key));
    else if (notebook) box.append(notebookOffer("Bu blok tarayıcıda çalışmaz; denemek için ", notebook));
  });
}

function addExercises(lesson, exercises, notebook) {
  const frames = [...document.querySelectorAll(".alistirma")];
  const titles = frames.map((frame, at) => `${frame.firstElementChild.textContent}\n${starterFor(exercises[at].names)}`);
  keysOf(titles).forEach((key, at) => {
    const { names, checkable } = exercises[at];
    if (checkable) return lesson.exercises.push(new Exercise(frames[at], lesson, at, names, key));
    const words = "Bu alıştırma, tarayıcıda bulunmayan bir paket ister; yapmak için ";
    if (names.length && notebook) frames[at].querySelector(":scope > details").before(notebookOffer(words, notebook));
  });
}

function setUp({ root: relativeRoot, python, bundle, runnable, seeded, exercises, notebook: notebookPath }) {
  const root = new URL(relativeRoot, location.href).href;
  const notebook = notebookPath && root + notebookPath;
  const lesson = new Lesson(new Python({ root, bundle, ...python }));
  const heading = document.querySelector(".ders-links") ?? document.querySelector("h1");
  keepQuizzes();
  addBlocks(lesson, runnable, notebook);
  addExercises(lesson, exercises, notebook);
  lesson.seeded = lesson.blocks.find((block) => block.index === seeded);
  lesson.ownSeed = lesson.seeded?.seed;
  restoreCells(lesson.cells, heading);
  if (notebook) offerNotebook(notebook, lesson);
  const controls = new Controls(lesson);
  heading.parentElement.append(controls.bar);
  if (lesson.seeded) heading.after(controls.seedForm());
}

const settings = document.getElementById("ders-runner");
if (settings) setUp(JSON.parse(settings.textContent));
