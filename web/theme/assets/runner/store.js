// The reader's work on this page, kept in this browser alone. CONTRIBUTING.md describes the stored form.
const VERSION = 1;
const KEY = `ders:${VERSION}:${location.pathname.replace(/index\.html$/, "")}`;

function everything() {
  try {
    return { cells: {}, quizzes: {}, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return { cells: {}, quizzes: {} };
  }
}

export const saved = (section) => new Map(Object.entries(everything()[section] ?? {}));

/** Changes one entry, so that two tabs do not undo each other's work. No value removes it. False if it was not kept. */
export function save(section, key, value) {
  const work = everything();
  work[section] = { ...work[section], [key]: value };
  try {
    localStorage.setItem(KEY, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/** Each text, made distinct from its equals above it. */
export function keysOf(texts) {
  return texts.map((text, at) => "\n".repeat(texts.slice(0, at).filter((earlier) => earlier === text).length) + text);
}
