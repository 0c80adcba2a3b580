// The page's notebook, with the reader's seed, edits and answers in it.
import { element } from "../element.js";

const textOf = (cell) => [cell.source].flat().join("");

function withChanges(notebook, { blocks, exercises }) {
  const code = notebook.cells.filter((cell) => cell.cell_type === "code");
  let next = 0;
  for (const block of blocks) {
    const at = code.findIndex((cell, i) => i >= next && textOf(cell) === block.published);
    if (at < 0) continue;
    code[at].source = block.source;
    next = at + 1;
  }
  const answers = code.filter((cell) => cell.metadata.tags?.includes("alistirma"));
  for (const { edited, position, source } of exercises) if (edited) answers[position].source = source;
  // The stored outputs belong to the published code.
  if (blocks.some((block) => block.source !== block.published)) {
    for (const cell of code) Object.assign(cell, { outputs: [], execution_count: null });
  }
  return notebook;
}

/** Makes the links to the notebook give the reader's version, whenever there is one. */
export function offerNotebook(href, lesson) {
  document.addEventListener("click", async (event) => {
    const isChanged = lesson.cells.some((cell) => cell.source !== (cell.published ?? cell.original));
    if (event.target.closest("a[download]")?.href !== href || !isChanged) return;
    event.preventDefault();
    const notebook = withChanges(await (await fetch(href)).json(), lesson);
    const file = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
    element("a", { href: file, download: href.split("/").at(-1) }).click();
  });
}
