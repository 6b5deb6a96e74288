// The open document. It arrives in pieces, starting with the one that holds the best passage.

import { afterScrolling, changed, CLOSED, remember, state } from "./address.js";
import { api } from "./api.js";
import { $, direction, element, marked, matchInView } from "./dom.js";
import { facts, title } from "./results.js";
import { number, say } from "./speech.js";

const PIECE = 6000; // characters
const [dialog, scroller] = [$("reader"), $("document")];

let asked; // the parameters that name the document, and how its texts are translated
let pieces = []; // those on show, which follow one another
let current; // the answer to the last jump, which knows the matches before and after
let steps = Promise.resolve();

const fetchPiece = (place) => api("document", changed({ at: "", within: "", length: PIECE, ...place }, asked.parameters));

function paragraphs(piece) {
  const letters = [...piece.text];
  return piece.paragraphs.flatMap(({ start, end, page, opens_page: opens }) => {
    const text = letters.slice(start, end).join("");
    const own = { className: "text", lang: piece.language, dir: direction(text), start: piece.start + start, page };
    const paragraph = element("p", own, marked(letters, piece.text_marks, piece.text_gloss, [start, end]));
    for (const mark of paragraph.querySelectorAll("mark")) mark.start += piece.start;
    const rule = opens && element("p", { className: "page-rule" }, `${say("page")} ${number(page)}`);
    return [rule, paragraph, asked.translate(text, piece.language)].filter(Boolean);
  });
}

function showEnds() {
  $("earlier").hidden = pieces[0].start === 0;
  $("later").hidden = !pieces.at(-1).truncated;
}

function showPage(page) {
  if (document.activeElement !== $("page")) $("page").value = page ?? "";
  $("original").href = `api/original?${new URLSearchParams({ id: current.id })}${page ? `#page=${page}` : ""}`;
}

/** Brings the place that an answer is about into view. */
function show(piece) {
  current = piece;
  if (!pieces.some(({ start, text }) => start === piece.start && text === piece.text)) {
    pieces = [piece];
    $("pieces").replaceChildren(...paragraphs(piece));
    showEnds();
  }
  const { match, matches: count, all_counted: whole } = piece;
  $("matches").textContent = say(!whole ? "many_matches" : match ? "match_of" : "matches", { match, count });
  $("previous-match").ariaDisabled = `${piece.previous_match === null}`;
  $("next-match").ariaDisabled = `${piece.next_match === null}`;
  showPage(piece.page);
  for (const mark of $("pieces").querySelectorAll("mark")) mark.classList.toggle("current", mark.start === piece.at);
  const mark = $("pieces").querySelector(".current");
  const paragraph = [...$("pieces").querySelectorAll(".text")].findLast(({ start }) => start <= piece.at);
  if (mark || piece.at) (mark ?? paragraph)?.scrollIntoView({ block: mark ? "center" : "start" });
  else scroller.scrollTop = 0;
  current.scroll = scroller.scrollTop;
  remember({}, changed({ at: piece.at, within: "" }));
}

/** Steps wait their turn, so that three quick clicks move three matches on. */
function step(action) {
  steps = steps.then(async () => {
    if (!dialog.open) return;
    $("reader-alert").textContent = "";
    try {
      await action();
    } catch (error) {
      $("reader-alert").textContent = error.message;
    }
  });
}

async function jump(place) {
  const piece = await fetchPiece(place);
  if (dialog.open && piece.id === current.id) show(piece);
}

async function extend(forwards) {
  if ($(forwards ? "later" : "earlier").hidden) return;
  const piece = await fetchPiece({ at: forwards ? pieces.at(-1).end : pieces[0].start - 1 });
  if (piece.id !== current.id) return;
  const below = scroller.scrollHeight - scroller.scrollTop;
  pieces = forwards ? [...pieces, piece] : [piece, ...pieces];
  $("pieces")[forwards ? "append" : "prepend"](...paragraphs(piece));
  showEnds();
  if (!forwards) scroller.scrollTop = scroller.scrollHeight - below;
  scroller.focus({ preventScroll: true });
}

/** Shows the document that the parameters name. `translate` is as for the results. */
export async function read(parameters, translate, signal) {
  const piece = await api("document", changed({ length: PIECE }, parameters), { signal });
  [asked, pieces] = [{ parameters, translate }, []];
  const own = { id: "title", lang: piece.language, dir: direction(piece.title + piece.text) };
  const head = [element("h2", own, title(piece)), translate(piece.title, piece.language), facts(piece)];
  $("head").replaceChildren(...head.filter(Boolean));
  $("paging").hidden = !piece.pages;
  $("page").max = piece.pages;
  $("pages").textContent = `/ ${number(piece.pages ?? 0)}`;
  $("original").hidden = !piece.original;
  $("reader-alert").textContent = "";
  if (!dialog.open) dialog.showModal();
  scroller.focus();
  show(piece);
}

for (const side of ["previous", "next"]) {
  $(`${side}-match`).onclick = () => step(() => current[`${side}_match`] !== null && jump({ at: current[`${side}_match`] }));
}
$("earlier").onclick = () => step(() => extend(false));
$("later").onclick = () => step(() => extend(true));
$("page").onchange = ({ target }) => target.value && target.validity.valid && step(() => jump({ page: target.valueAsNumber }));

// The file may have changed since the document was opened, and then its tab would hold raw JSON.
$("original").onclick = (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(async () => {
    if (!(await fetchPiece({ q: "", length: 100 })).original) throw new Error(say("error_no_original"));
    open($("original").href, "_blank", "noopener");
  });
};

// The address and the page number follow the reading, so that a reload comes back to it.
afterScrolling(scroller, () => {
  if (!dialog.open || !state().has("id") || scroller.scrollTop === current.scroll || matchInView()) return;
  const top = scroller.getBoundingClientRect().top;
  const first = [...$("pieces").querySelectorAll(".text")].find((one) => one.getBoundingClientRect().bottom > top + 24);
  if (!first) return;
  showPage(first.page);
  remember({}, changed({ at: first.start }));
});

// Closing takes back the step that opened it, so that Back leads on to the page before.
dialog.onclose = () => {
  if (dialog.open || !state().has("id")) return;
  if (history.state?.opened) history.back();
  else remember({}, changed(CLOSED));
};
