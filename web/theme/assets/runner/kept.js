// Puts the reader's saved work back into the page. Nothing here runs it.
import { button, element } from "../element.js";
import { note, panel } from "./result.js";
import { keysOf, save, saved } from "./store.js";

/** Code whose cell has changed, or has gone, is offered beside the cell that now stands in its place. */
function offer(key, { source }, cell, fallback) {
  const drop = () => {
    save("cells", key, undefined);
    box.remove();
  };
  const take = () => {
    // Newer work in the cell is not overwritten.
    cell.write(cell.edited ? `${cell.source}\n\n${source}` : source);
    drop();
  };
  const canTake = cell && !cell.box.closest(".cozum");
  const actions = element("div", { class: "ders-bar" }, ...(canTake ? [button("Buraya yerleştir", take)] : []), button("Sil", drop));
  const words = note("Ders, siz bu kodu yazdıktan sonra değişmiş. Kodunuz aşağıda duruyor.");
  const box = element("div", { class: "ders-offer ders-result" }, words, panel("Sakladığınız kod", source), actions);
  if (cell) cell.box.append(box);
  else fallback.after(box);
}

export function restoreCells(cells, fallback) {
  for (const [key, entry] of saved("cells")) {
    if (typeof entry?.source !== "string") continue;
    const same = cells.find((cell) => cell.key === key);
    const successor = cells.find(({ kind, position }) => kind === entry.kind && position === entry.position);
    if (same) same.restore(entry);
    else offer(key, entry, successor, fallback);
  }
}

/** A quiz is known by its words, so one that has been rewritten starts unanswered. */
export function keepQuizzes() {
  const quizzes = [...document.querySelectorAll(".soru:has(.ders-choice)")];
  const opened = saved("quizzes");
  keysOf(quizzes.map((quiz) => quiz.textContent)).forEach((key, at) => {
    const choices = [...quizzes[at].querySelectorAll(".ders-choice")];
    choices.forEach((choice, i) => (choice.open = opened.get(key)?.[i] === true));
    quizzes[at].addEventListener("toggle", () => save("quizzes", key, choices.map((choice) => choice.open)), true);
  });
}
