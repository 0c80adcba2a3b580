// What a query could have been, if one key was pressed wrongly.
import { fold, WORD, words } from "./turkish.js";

const KEYS = [..."abcdefghijklmnopqrstuvwxyz "];
const LONGEST_QUERY = 80;

/** Every text one insertion, deletion, substitution or transposition away. */
function* oneEditFrom(text) {
  for (let cut = 0; cut <= text.length; cut++) {
    const [before, after] = [text.slice(0, cut), text.slice(cut)];
    for (const key of KEYS) yield before + key + after;
    for (const key of ["", ...KEYS]) yield before + key + after.slice(1);
    if (after.length > 1) yield before + after[1] + after[0] + after.slice(2);
  }
}

/** Given the site's text, a function from a query to its corrections, each spelt as the site spells its words. */
export function speller(text) {
  const spelt = new Map();
  for (const word of new Set(Array.from(text.matchAll(WORD), (match) => match[1]))) {
    if (!spelt.has(fold(word)) || !/\p{Lu}/u.test(word)) spelt.set(fold(word), word);
  }
  return function corrections(query) {
    const typed = new Map(Array.from(query.matchAll(WORD), (match) => [fold(match[1]), match[1]]));
    const plain = words(query).join(" ");
    // A number or an id one key away is another one, not a correction.
    if (plain.length > LONGEST_QUERY || /\d/.test(plain)) return [];
    const edits = new Set(Array.from(oneEditFrom(plain), (edit) => edit.trim().replace("  ", " ")));
    edits.delete(plain);
    return [...edits]
      .map((edit) => edit.split(" ").map((word) => spelt.get(word) ?? typed.get(word)))
      .filter((parts) => parts.every(Boolean))
      .map((parts) => parts.join(" "));
  };
}
