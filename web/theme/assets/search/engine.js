// Ranks the site's pages for a query. The index is written by src/coursekit/outputs/site/search.py.
import MiniSearch from "../vendor/minisearch/dist/es/index.js";
import { speller } from "./spelling.js";
import { possibleStems, stemmer, words } from "./turkish.js";

const SECTIONS_SHOWN = 3;
const TOPIC_WEIGHT = 0.1;
// The first letters of any word are one edit away from some short term.
const SHORTEST_CORRECTED = 4;
const SPACED_DECISION = /\b(ku|yo)[ -](\d)/gi;
const STOP_WORDS = new Set(words("ve ile bir bu ne nedir nasıl neden demek mi mu için the of what is"));

export function createEngine({ pages, glossary }) {
  const sections = pages
    .flatMap((page) => page.sections.map((section) => ({ ...section, page })))
    .map((section, id) => ({ ...section, id, heading: section.anchor ? "" : section.title }));
  const everything = sections.map(({ title, text }) => `${title} ${text}`).join(" ");
  const vocabulary = new Set(words(everything));
  const corrections = speller(everything);
  const stem = stemmer(vocabulary);
  const stems = (text) => words(text).filter((word) => !STOP_WORDS.has(word)).map(stem);
  const known = new Set([...vocabulary].map(stem));

  // Neighbouring words are indexed as pairs too, so that a phrase outranks its scattered words.
  const pairs = (terms) => terms.slice(1).map((term, i) => `_${terms[i]}_${term}`);
  const tokenize = (text) => ((terms) => [...terms, ...pairs(terms)])(stems(text));
  const index = new MiniSearch({
    fields: ["heading", "title", "bold", "text"],
    tokenize,
    searchOptions: { tokenize: (term) => [term], boost: { heading: 4, title: 3, bold: 2 } },
  });
  index.addAll(sections);

  const aliases = glossary.flatMap(({ names, aliases }) =>
    aliases.flatMap((alias) => names.map((name) => ({ alias: stems(alias), name: stems(name) }))),
  );

  const titles = pages.map(({ title }) => title);
  const topics = [...titles, ...glossary.flatMap(({ names }) => names)].map(stems).map((name) => ({ alias: name, name }));

  const folded = (text) => words(text).join(" ");
  const named = [...titles, ...glossary.flatMap(({ names, aliases }) => [...aliases, ...names])];
  const names = new Map(named.map((name) => [folded(name), name]));

  /** The query itself, the query with an English or standard term replaced by the course's, and the topics it names. */
  function readings(terms) {
    const found = new Map([[terms.join(" "), { terms, weight: 1 }]]);
    // English plurals and American spellings.
    const plain = (word) => word.replace(/s$/, "").replace("iza", "isa").replace("our", "or");
    const same = (a, b) => plain(a) === plain(b);
    function add(terms, weight) {
      if (weight > (found.get(terms.join(" "))?.weight ?? 0)) found.set(terms.join(" "), { terms, weight });
    }
    for (const { alias, name } of [...aliases, ...topics]) {
      const rest = terms.filter((term) => !alias.some((word) => same(term, word)));
      const share = (terms.length - rest.length) / alias.length;
      if (share >= 1 || (share > 0 && !rest.length && alias !== name)) add([...name, ...rest], Math.min(share, 1) ** 2);
      // "EM algoritması" is about EM, whether or not the lesson uses the other word.
      if (share >= 1 && rest.length <= alias.length) add(name, TOPIC_WEIGHT);
    }
    return [...found.values()];
  }

  /** A word that the site lacks may be half typed, inflected in a new way, or misspelt: tried in that order. */
  function wordQuery(term, isFuzzy) {
    const begins = (start) => [...known].some((word) => word.startsWith(start));
    if (known.has(term)) return { queries: [term], prefix: term.length > 2, weights: { prefix: 0.1, fuzzy: 0 } };
    const start = [term, ...possibleStems(term).reverse().filter((start) => start.length > 3)].find(begins);
    return start ? { queries: [start], prefix: true } : { queries: [term], fuzzy: isFuzzy && term.length > 5 && 0.15 };
  }

  function scoreSections(query, isFuzzy = false) {
    const hits = new Map();
    for (const { terms, weight } of readings(stems(query))) {
      const phrases = new Map(index.search({ queries: pairs(terms) }).map(({ id, score }) => [id, score]));
      const queries = terms.map((term) => wordQuery(term, isFuzzy));
      for (const { id, score, terms: matched } of index.search({ combineWith: "AND", queries })) {
        // MiniSearch multiplies by the number of words, which would favour the longer of two readings.
        const total = (weight * (score + 2 * (phrases.get(id) ?? 0))) / terms.length ** 1.5;
        const hit = hits.get(id) ?? { ...sections[id], score: 0, matched: [] };
        hits.set(id, { ...hit, score: Math.max(hit.score, total), matched: [...hit.matched, ...matched] });
      }
    }
    return [...hits.values()].sort((a, b) => b.score - a.score);
  }

  /** What the reader may have meant, likeliest first. `instead` is set where that is not what was typed. */
  function* guesses(query) {
    const guess = (instead) => ({ instead, hits: scoreSections(instead) });
    const asTyped = { hits: scoreSections(query) };
    if (words(query).every((word) => vocabulary.has(word))) yield asTyped;
    if (folded(query).length < SHORTEST_CORRECTED) yield asTyped;
    if (!stems(query).length) return;

    const near = corrections(query);
    const commonestFirst = (queries) => queries.map(guess).sort((a, b) => b.hits.length - a.hits.length);
    for (const found of commonestFirst(near.flatMap((text) => names.get(folded(text)) ?? []))) {
      // An inflected name needs no correcting.
      yield `${stems(found.instead)}` === `${stems(query)}` ? asTyped : found;
    }
    yield asTyped;
    yield* commonestFirst(near);
    yield { hits: scoreSections(query, true) };

    // Some words may be synonyms that the site never uses; half of a query still says what it is about.
    const parts = query.split(/\s+/).filter((part) => stems(part).length);
    const used = parts.filter((part) => scoreSections(part).length);
    if (2 * used.length >= parts.length) yield guess(used.join(" "));
  }

  /** The pages found, and the query that found them if it is not the one given. */
  function search(query) {
    for (const { instead, hits } of guesses(query.replace(SPACED_DECISION, "$1$2"))) {
      if (hits.length) return { instead, found: byPage(hits) };
    }
    return { found: [] };
  }

  /** Pages, best first, each with its best sections. */
  function byPage(sectionHits) {
    const found = new Map();
    for (const hit of sectionHits) found.set(hit.page, [...(found.get(hit.page) ?? []), hit]);
    return Array.from(found, ([page, hits]) => ({
      page,
      hits: hits.slice(0, SECTIONS_SHOWN),
      // A page that keeps returning to a term is about it; each further section counts for less.
      score: hits.reduce((sum, hit, rank) => sum + hit.score / (rank + 1), 0) * page.weight,
    })).sort((a, b) => b.score - a.score);
  }

  return { search, stem };
}
