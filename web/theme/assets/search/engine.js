// Ranks the site's pages for a query. The index is written by src/coursekit/outputs/site/search.py.
import MiniSearch from "../vendor/minisearch/dist/es/index.js";
import { possibleStems, stemmer, words } from "./turkish.js";

const SECTIONS_SHOWN = 3;
const TOPIC_WEIGHT = 0.1;
const SPACED_DECISION = /\b(ku|yo)[ -](\d)/gi;
const STOP_WORDS = new Set(words("ve ile bir bu ne nedir nasıl neden demek mi mu için the of what is"));

export function createEngine({ pages, glossary }) {
  const sections = pages
    .flatMap((page) => page.sections.map((section) => ({ ...section, page })))
    .map((section, id) => ({ ...section, id, heading: section.anchor ? "" : section.title }));
  const vocabulary = new Set(sections.flatMap(({ title, text }) => words(`${title} ${text}`)));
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
  function wordQuery(term) {
    const begins = (start) => [...known].some((word) => word.startsWith(start));
    if (known.has(term)) return { queries: [term], prefix: term.length > 2, weights: { prefix: 0.1, fuzzy: 0 } };
    const start = [term, ...possibleStems(term).reverse().filter((start) => start.length > 3)].find(begins);
    return start ? { queries: [start], prefix: true } : { queries: [term], fuzzy: term.length > 5 ? 0.15 : false };
  }

  function scoreSections(query) {
    const hits = new Map();
    for (const { terms, weight } of readings(stems(query.replace(SPACED_DECISION, "$1$2")))) {
      const phrases = new Map(index.search({ queries: pairs(terms) }).map(({ id, score }) => [id, score]));
      for (const { id, score, terms: matched } of index.search({ combineWith: "AND", queries: terms.map(wordQuery) })) {
        // MiniSearch multiplies by the number of words, which would favour the longer of two readings.
        const total = (weight * (score + 2 * (phrases.get(id) ?? 0))) / terms.length ** 1.5;
        const hit = hits.get(id) ?? { ...sections[id], score: 0, matched: [] };
        hits.set(id, { ...hit, score: Math.max(hit.score, total), matched: [...hit.matched, ...matched] });
      }
    }
    return [...hits.values()].sort((a, b) => b.score - a.score);
  }

  /** Pages, best first, each with its best sections. */
  function search(query) {
    const found = new Map();
    for (const hit of scoreSections(query)) found.set(hit.page, [...(found.get(hit.page) ?? []), hit]);
    return Array.from(found, ([page, hits]) => ({
      page,
      hits: hits.slice(0, SECTIONS_SHOWN),
      // A page that keeps returning to a term is about it; each further section counts for less.
      score: hits.reduce((sum, hit, rank) => sum + hit.score / (rank + 1), 0) * page.weight,
    })).sort((a, b) => b.score - a.score);
  }

  return { search, stem };
}
