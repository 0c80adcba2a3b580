// What a run leaves under its block, and the sentence that sums it up.
import { element } from "../element.js";
import { figureIn } from "../figures.js";
import { INTERRUPTIONS } from "./python.js";

const HINTS = {
  SyntaxError: "Yazım hatası: parantezleri, tırnakları ve iki noktaları gözden geçirin.",
  IndentationError: "Girinti hatası: aynı düzeydeki satırlar aynı sayıda boşlukla başlamalı.",
  NameError: "Bu ad tanımlı değil. Yazımına bakın; tarayıcıda çalışmayan blokların sonuçları, ancak üstlerindeki kod ve tohum değişmemişse kullanılabilir.",
  ModuleNotFoundError: "Tarayıcıda NumPy, Altair ve ders kitaplığı var. Öteki paketler için defteri kullanın.",
  EOFError: "Tarayıcıda input() ile değer okunamaz; değeri koda yazın.",
  MemoryError: "Tarayıcının belleği bu işe yetmedi. Daha küçük bir boyutla deneyin.",
};

/** Focusable, so that the keyboard can scroll it. */
export function panel(title, ...content) {
  const text = element("pre", { tabindex: 0, role: "group", "aria-label": title }, ...content);
  return element("div", { class: "ders-panel" }, element("p", { "aria-hidden": true }, title), text);
}

function marked(text, lines) {
  const differing = new Set(lines);
  return text.split("\n").map((line, i) => element(differing.has(i) ? "mark" : "span", {}, `${line}\n`));
}

function failurePanel({ kind, message, places }, number) {
  const box = element("div", { class: "ders-panel ders-failure" });
  for (const { block, line, code } of places) {
    const where = block === number ? `${line}. satır` : blockLink(block, `${block}. blok, ${line}. satır`);
    box.append(element("p", {}, where), element("pre", {}, code));
  }
  box.append(element("pre", { class: "ders-message" }, message));
  if (HINTS[kind]) box.append(element("div", {}, HINTS[kind]));
  return box;
}

export function chartPanel(chart) {
  const box = element("figure", { class: "ders-figure" }, element("div", { class: "ders-picture", role: "img" }));
  figureIn(box).replace(chart);
  return box;
}

export function note(...content) {
  return element("p", { class: "ders-note" }, ...content);
}

export function blockLink(number, text) {
  return element("a", { href: `#blok-${number}` }, text);
}

function difference({ unexpected, missing, documented }) {
  if (!documented) return "Çalıştı. Dersteki blok çıktı vermiyordu.";
  if (!unexpected.length) return `Çıktı derstekinden farklı: ${missing.length} satır eksik.`;
  return `Çıktı derstekinden farklı: işaretli ${unexpected.length} satır değişti.`;
}

/** The block's state, its status line and its panels. `printed` is what had arrived before an interruption. */
export function describe(outcome, number, printed) {
  const { interrupted, failure, output = printed, documented } = outcome;
  const compared = !interrupted && !failure && documented;
  const panels = output ? [panel("Sizin çıktınız", ...marked(output, compared ? outcome.unexpected : []))] : [];
  if (interrupted) {
    return { state: interrupted === "stopped" ? "stopped" : "broken", status: INTERRUPTIONS[interrupted], panels };
  }
  if (failure) {
    const subject = failure.block === number ? "Kod" : `Önce çalışması gereken ${failure.block}. blok`;
    const where = failure.places.length ? ` ${failure.places[0].line}. satırda` : "";
    const status = `${subject}${where} hata verdi: ${failure.kind}.`;
    return { state: "error", status, panels: [...panels, failurePanel(failure, number)] };
  }
  if (output === documented) {
    const silent = outcome.chart ? "Şekil yeniden çizildi." : "Çalıştı; bu blok çıktı vermez.";
    return { state: "same", status: output ? "Çıktı derstekiyle aynı." : silent, panels };
  }
  if (documented) panels.push(panel("Dersteki çıktı", ...marked(documented, outcome.missing)));
  return { state: "different", status: difference(outcome), panels };
}
