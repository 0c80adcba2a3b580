// The search box. Its index and engine load when it is first opened.
import { fold, WORD } from "./turkish.js";

const ROOT = new URL("../../", import.meta.url);
const [BEFORE, EXCERPT] = [50, 170];
const dialog = document.querySelector(".ders-search");
const [input, status, list] = ["input", "[role=status]", "ol"].map((name) => dialog.querySelector(name));
let engine;

async function loadEngine() {
  const index = fetch(new URL("assets/search/index.json", ROOT)).then((response) => response.json());
  const { createEngine } = await import("./engine.js");
  return createEngine(await index);
}

function element(name, children, properties = {}) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** The part of a text around its first match, with matches marked. */
function excerpt(text, isMatch) {
  const matches = [...text.matchAll(WORD)].filter((word) => isMatch(word[1]));
  const first = text.length > EXCERPT ? (matches[0]?.index ?? 0) : 0;
  const start = first > BEFORE ? text.lastIndexOf(" ", first - BEFORE) + 1 : 0;
  const end = `${text} `.indexOf(" ", Math.min(start + EXCERPT, text.length));
  const parts = [start ? "… " : ""];
  let position = start;
  for (const word of matches.filter(({ index }) => index < end)) {
    parts.push(text.slice(position, word.index), element("mark", [word[0]]));
    position = word.index + word[0].length;
  }
  return [...parts, text.slice(position, end), end < text.length ? " …" : ""];
}

function result({ page, hits }, stem) {
  const links = hits.map(({ anchor, title, text, matched }) => {
    const isMatch = (word) => matched.includes(stem(fold(word)));
    const lines = [element("strong", excerpt(title, isMatch)), element("span", excerpt(text, isMatch))];
    return element("a", lines, { href: new URL(page.url + (anchor && `#${anchor}`), ROOT) });
  });
  return element("li", [element("h2", [page.title]), ...links]);
}

async function update() {
  try {
    if (!engine) status.textContent = "Arama hazırlanıyor…";
    const { search, stem } = await (engine ??= loadEngine());
    const query = input.value.trim();
    const { found, instead } = search(query);
    list.replaceChildren(...found.map((page) => result(page, stem)));
    list.scrollTop = 0;
    if (!query) status.textContent = "Türkçe harfleri ve ekleri dilediğiniz gibi yazabilirsiniz.";
    else if (instead) status.textContent = `“${query}” yerine “${instead}” arandı; ${found.length} sayfada bulundu.`;
    else status.textContent = found.length ? `“${query}” ${found.length} sayfada bulundu.` : `“${query}” bulunamadı.`;
  } catch (error) {
    engine = undefined;
    status.textContent = "Arama yüklenemedi. Bağlantınızı denetleyip yeniden deneyin.";
    throw error;
  }
}

function open() {
  dialog.showModal();
  input.select();
  update();
}

document.querySelector(".ders-search-open").addEventListener("click", open);
addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select, [contenteditable]");
  if (event.key !== "/" || typing || dialog.open) return;
  event.preventDefault();
  open();
});
input.addEventListener("input", update);
input.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await update();
  list.querySelector("a")?.click();
});
dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a, button")) && dialog.close());
dialog.addEventListener("keydown", (event) => {
  // The theme turns pages on single letters, and a search field would spend the first Escape on clearing itself.
  event.stopPropagation();
  if (event.key === "Escape") dialog.close();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [input, ...list.querySelectorAll("a")];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
});
