// Turns the API's answers into elements. Text is only ever appended as text, never parsed.

const CHIPS = 5; // shown for each word, until the rest are asked for
const SIGNS = { optional: "", required: "+", excluded: "−" };
const names = new Intl.DisplayNames("en", { type: "language" });

export const languageName = (code) => (code === "und" ? "other languages" : names.of(code));

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** A text with its matches marked and its words glossed. Offsets count code points. */
function marked(text, marks, gloss) {
  const letters = Array.from(text);
  const meanings = new Map(gloss?.words.map(([start, , meaning]) => [start, meaning]));
  const starts = new Set(marks.map(([start]) => start));
  const ends = new Set(marks.map(([, end]) => end));
  const glossed = gloss?.words.flatMap(([start, end]) => [start, end]) ?? [];
  const cuts = [...new Set([0, ...starts, ...ends, ...glossed, letters.length])];
  cuts.sort((a, b) => a - b);
  const pieces = document.createDocumentFragment();
  let matching = false;
  for (const [n, start] of cuts.slice(0, -1).entries()) {
    matching = starts.has(start) || (matching && !ends.has(start));
    let piece = letters.slice(start, cuts[n + 1]).join("");
    if (matching) piece = element("mark", {}, piece);
    if (meanings.has(start)) piece = element("ruby", {}, piece, element("rt", {}, meanings.get(start)));
    pieces.append(piece);
  }
  return pieces;
}

function translated(gloss) {
  return gloss?.by_machine && element("p", { className: "translated", dir: "auto" }, gloss.text);
}

function facts(found, ...more) {
  const file = found.source && found.source + (found.line ? `:${found.line}` : "");
  const all = [found.date, languageName(found.language), found.id, file, ...more].filter(Boolean);
  return element("p", { className: "facts" }, all.map((fact) => element("bdi", {}, fact)));
}

function explanation(hit) {
  const rows = hit.explanation.map(({ source, matches, score }) =>
    element("li", {},
      element("progress", { max: hit.score, value: score }),
      element("span", {}, score.toFixed(2)),
      element("bdi", {}, source || "proximity and reranking"),
      matches.length && element("bdi", { className: "matches" }, matches.join(", "))));
  return element("ul", { className: "explanation" }, rows);
}

function result(hit, addressOf) {
  const own = { dir: "auto", lang: hit.language };
  const title = hit.title ? marked(hit.title, hit.title_marks, hit.title_gloss) : hit.id;
  return element("li", { className: "hit" },
    element("h3", own, element("a", { href: addressOf(hit.id) }, title)),
    translated(hit.title_gloss),
    element("p", { ...own, className: "text" }, marked(hit.snippet, hit.snippet_marks, hit.snippet_gloss)),
    translated(hit.snippet_gloss),
    facts(hit, hit.explanation && `score ${hit.score.toFixed(2)}`),
    hit.explanation && explanation(hit));
}

/** `addressOf(id)` is where a result's title leads. */
export function results(answer, addressOf) {
  const list = (hits) => element("ol", {}, hits.map((hit) => result(hit, addressOf)));
  if (!answer.clusters) return [list(answer.results)];
  return answer.clusters.map(({ label, ids }) =>
    element("details", { className: "cluster", open: true },
      element("summary", {}, element("bdi", {}, label), element("small", {}, `${ids.length}`)),
      list(answer.results.filter((hit) => ids.includes(hit.id)))));
}

export function wholeDocument(found) {
  const own = { dir: "auto", lang: found.language };
  const title = found.title ? marked(found.title, found.title_marks, found.title_gloss) : found.id;
  return [
    element("h2", own, title),
    translated(found.title_gloss),
    facts(found),
    element("p", { ...own, className: "text" }, marked(found.text, found.text_marks, found.text_gloss)),
    translated(found.text_gloss),
    found.truncated && element("p", { className: "facts" }, "The rest is not shown."),
  ].filter(Boolean);
}

const expanded = new Set();

/** One word's chips. `correct(key, wanted)` switches the translation `lang:word=translation`. */
function word(group, language, correct) {
  const source = group.source || Object.keys(group.alternatives)[0] || group.off[0];
  const prefix = `${language}:${source}=`;
  const total = Object.values(group.alternatives).reduce((sum, p) => sum + p, 0);
  const chip = (text, on) => {
    const share = on ? `${Math.round((100 * group.alternatives[text]) / total)}%` : "";
    const onclick = () => correct(prefix + text, !on);
    return element("button", { className: "chip", id: prefix + text, ariaPressed: `${on}`, onclick },
      element("bdi", { lang: language }, text), element("small", {}, share));
  };
  const on = Object.keys(group.alternatives).sort((a, b) => group.alternatives[b] - group.alternatives[a]);
  const chips = [on.map((text) => chip(text, true)), group.off.map((text) => chip(text, false))];
  const rest = expanded.has(prefix) ? [] : chips.flatMap((some) => some.slice(CHIPS));
  rest.forEach((one) => (one.hidden = true));
  const more = element("button", { className: "chip plain" }, `${rest.length} more`);
  more.onclick = () => {
    expanded.add(prefix);
    rest.forEach((one) => (one.hidden = false));
    rest[0].focus();
    more.remove();
  };
  const own = element("input", {
    className: "chip plain", id: prefix, dir: "auto", maxLength: 100, placeholder: "your own…",
    ariaLabel: `Your own translation of ${source}`,
    onkeydown: ({ key }) => key === "Enter" && own.value.trim() && correct(prefix + own.value.trim(), true),
  });
  return element("div", { className: "word", role: "group", ariaLabel: source },
    element("h3", {}, SIGNS[group.role], element("bdi", {}, group.source || "added"),
      !group.translated && element("small", {}, "no translation")),
    element("div", { className: "chips" }, ...chips, rest.length && more, own));
}

export function translation(answer, correct) {
  const foreign = answer.translation.filter(({ language }) => language !== (answer.language ?? language));
  return foreign.filter(({ groups }) => groups.length).map(({ language, groups }) =>
    element("section", {},
      element("h2", {}, `${languageName(answer.language)} → ${languageName(language)}`),
      groups.map((group) => word(group, language, correct))));
}
