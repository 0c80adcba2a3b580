// A plain textarea, see-through, over a coloured copy of its text. Tab keeps its usual meaning.
import { element } from "../element.js";

const KEYWORDS =
  "and as assert break class continue def del elif else except finally for from global if import in is lambda " +
  "nonlocal not or pass raise return try while with yield True False None";
// The groups are named after the classes that Pygments gives the page's other code.
const TOKEN = new RegExp(
  [
    /(?<c>#.*)/,
    /(?<s>[rbf]{0,2}(?:"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))/,
    /(?<m>\d[\d_]*\.?\d*(?:e[-+]?\d+)?)/,
    new RegExp(`(?<k>(?:${KEYWORDS.replaceAll(" ", "|")})(?![\\p{L}\\d_]))`, "u"),
    /(?<n>[\p{L}_][\p{L}\d_]*)/u,
    /(?<o>[^])/,
  ].map((part) => part.source).join("|"),
  "gu",
);

function coloured(source) {
  const tokens = new DocumentFragment();
  for (const { 0: text, groups } of source.matchAll(TOKEN)) {
    tokens.append(element("span", { class: Object.keys(groups).find((name) => groups[name]) }, text));
  }
  return tokens;
}

function breakLine(input) {
  const line = input.value.slice(0, input.selectionStart).split("\n").at(-1);
  const indent = line.match(/^ */)[0] + (/:\s*$/.test(line) ? "    " : "");
  // Unlike setting the value, this can be undone.
  document.execCommand("insertText", false, `\n${indent}`);
}

/** Error messages name lines, so the code shows their numbers. They are drawn by CSS, and so are never copied. */
export function numberLines(box, source) {
  box.dataset.lines = source.split("\n").map((_, index) => index + 1).join("\n");
}

export function createEditor(source, { label, onInput, onRun }) {
  const plain = { spellcheck: false, autocapitalize: "off", autocorrect: "off", autocomplete: "off", wrap: "off" };
  const input = element("textarea", { "aria-label": label, ...plain }, source);
  const copy = element("div", { "aria-hidden": true });
  // The space gives an empty last line its height.
  const box = element("div", { class: "ders-editor" }, element("div", {}, copy, input));
  const paint = () => {
    copy.replaceChildren(coloured(input.value), " ");
    numberLines(box, input.value);
  };
  paint();
  input.addEventListener("input", () => {
    paint();
    // The box has now grown to fit, so the textarea need not have scrolled.
    input.scrollTo(0, 0);
    onInput();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.shiftKey) onRun();
    else breakLine(input);
  });
  const write = (text) => {
    input.value = text;
    paint();
  };
  return { input, box, write };
}
