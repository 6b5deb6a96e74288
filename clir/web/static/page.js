// Keeps the page in step with its address: reads the form, asks the server, and draws the answer.

import { afterScrolling, changed, CLOSED, go, refined, remember, state } from "./address.js";
import { api } from "./api.js";
import { $, element, redraw } from "./dom.js";
import { download, exported } from "./exporting.js";
import { applied, facets } from "./filters.js";
import { translated } from "./machine.js";
import { read } from "./reader.js";
import { notices, results, status } from "./results.js";
import { help, knows, language, languageName, LANGUAGES, list, say, stored, translatePage } from "./speech.js";
import { translation, typedCorrections } from "./translation.js";

const PAGE = 10;
const CLUSTERED = 30;
const form = $("form");
const fields = [...form.elements].filter((field) => field.name);

let info; // what the server offers
let defaults; // each field's value where the address has none
let shown = {}; // the answer on the page: its `view` of the address, and the `search` that gave it
let filled = null; // the address that the form was last filled from
let failure = ""; // why a document did not open, kept while that step is taken back
let asking = new AbortController();

const setting = (name) => state().get(name) ?? defaults[name] ?? "";
const isOn = (name) => !["", "0", "false"].includes(setting(name));
const valueOf = (field) => (field.type === "checkbox" ? `${Number(field.checked)}` : field.value.trim());
const isDefault = (field) => valueOf(field) === (defaults[field.name] ?? (field.type === "checkbox" ? "0" : ""));

/** The language that meanings and translations are given in. */
const readerOf = (search, answer) => search.get("reader") ?? answer.language ?? language;

/** The API's parameters for the present address. Translations come later, from machine.js. */
function searchParameters() {
  const size = state().get("k") ?? (isOn("cluster") ? CLUSTERED : PAGE);
  // English is also what a browser gets for want of its own language, so it tells nothing.
  const reader = state().get("reader") ?? (setting("from") === "auto" && language !== "en" && language);
  return changed({ ...CLOSED, ui: "", mt: "", k: size, reader, gloss: isOn("gloss"), meanings: 1 });
}

/** Where the query's language cannot be told, it is taken to be the page's. */
async function ask(search, signal) {
  try {
    return { search, answer: await api("search", search, { signal }) };
  } catch (error) {
    if (error.code !== "uncertain_language" || !(language in info.sources)) throw error;
    return ask(changed({ from: language }, search), signal);
  }
}

function translator(reader) {
  const applies = (from) => isOn("mt") && from !== reader && info.mt_languages.includes(from);
  return (text, from) => applies(from) && translated(text, from, reader);
}

function link(anchor, offset) {
  anchor.hidden = offset === false;
  anchor.href = `?${refined({ offset: Math.max(offset, 0) })}`;
}

function draw({ search, answer }) {
  const [offset, size] = [Number(search.get("offset")), Number(search.get("k"))];
  const reader = readerOf(search, answer);
  const foreign = answer.results.filter((hit) => hit.language !== reader);
  const unglossed = foreign.filter((hit) => isOn("gloss") && !hit.snippet_gloss).map((hit) => hit.language);
  $("status").textContent = status(answer);
  redraw($("notices"), notices(answer, reader, unglossed));
  redraw($("results"), results(answer, translator(reader)));
  redraw($("words"), translation(answer));
  redraw($("facets"), facets(answer));
  link($("previous"), offset > 0 && offset - size);
  link($("next"), answer.more && offset + size <= info.max_offset && offset + size);
  $("export").hidden = !answer.results.length;
  if (answer.results.length) {
    const { offset: before, last } = exported(shown, info.max_k);
    $("export").textContent = say("export", { first: before + 1, last });
  }
}

function clear() {
  shown = {};
  for (const id of ["status", "notices", "results", "words", "facets"]) $(id).replaceChildren();
  for (const id of ["previous", "next", "export"]) $(id).hidden = true;
}

/** Only what changed in the address is filled in, so that unsent typing stays. */
function fillForm() {
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = isOn(field.name);
    else if (filled?.get(field.name) !== state().get(field.name)) field.value = setting(field.name);
  }
  filled = state();
}

function restoreView() {
  const { scroll = 0, unfolded = [], focus } = history.state ?? {};
  for (const group of $("results").querySelectorAll("details")) group.open ||= unfolded.includes(group.dataset.key);
  scrollTo(0, scroll);
  if (focus) $("results").querySelector("a, summary")?.focus({ preventScroll: true });
}

async function showResults(signal) {
  const view = `${changed(CLOSED)}`;
  if (view === shown.view) return;
  $("answer").ariaBusy = "true";
  $("status").textContent = say("searching");
  try {
    shown = { view, ...(await ask(searchParameters(), signal)) };
    draw(shown);
    restoreView();
  } catch (error) {
    if (!signal.aborted) clear();
    throw error;
  }
}

async function showDocument(signal) {
  const { search = searchParameters(), answer = {} } = shown;
  const parameters = changed(Object.fromEntries(Object.keys(CLOSED).map((name) => [name, state().get(name)])), search);
  try {
    await read(parameters, translator(readerOf(search, answer)), signal);
  } catch (error) {
    if (signal.aborted) return;
    if (history.state?.opened) {
      failure = error.message;
      history.back();
    } else remember({}, changed(CLOSED));
    throw error;
  }
}

async function show() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const searching = ["q", "where", "since", "until"].some((name) => state().get(name));
  fillForm();
  document.title = [state().get("q"), "clir"].filter(Boolean).join(" · ");
  $("welcome").hidden = searching;
  $("alert").textContent = failure;
  failure = "";
  redraw($("applied"), applied(info.languages.length > 1));
  if (!state().has("id")) $("reader").close();
  try {
    await (searching ? showResults(signal) : clear());
    if (state().has("id")) await showDocument(signal);
  } catch (error) {
    if (signal.aborted) return;
    $("alert").textContent = error.message;
  }
  if (!signal.aborted) $("answer").ariaBusy = "false";
}

/** Searches with the form's values. One that only changes how results look keeps their page. */
function submit(changedField) {
  const typed = typedCorrections();
  if (!typed) return;
  const values = Object.fromEntries(fields.map((field) => [field.name, isDefault(field) ? "" : valueOf(field)]));
  const sameQuery = values.q === setting("q");
  const keepsPage = sameQuery && ["gloss", "mt", "explain"].includes(changedField);
  if (changedField === "from") values.reader = "";
  if (!changedField) shown.view = null; // the index may have changed
  const changes = { ...values, ...typed };
  go(keepsPage ? changed(changes) : refined(changes), sameQuery ? {} : { scroll: 0 });
}

function follow(event) {
  const anchor = event.target.closest("a");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const parameters = new URLSearchParams(anchor.search);
  go(parameters, parameters.has("id") ? { ...history.state, opened: true } : { scroll: 0, focus: true });
}

function shortcut(event) {
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const stops = [form.q, ...$("results").querySelectorAll("summary, ol:not(details:not([open]) ol) a")];
  const at = stops.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && !event.target.matches("input, select")) form.q.select();
  else if (step && at >= 0) stops[at + step]?.focus();
  else return;
  event.preventDefault();
}

// Handlers are added as listeners: an on... property that returns false cancels its event.
function listen() {
  history.scrollRestoration = "manual";
  addEventListener("navigated", show);
  addEventListener("popstate", () => {
    filled = null;
    show();
  });
  addEventListener("keydown", shortcut);
  afterScrolling(window, () => $("answer").ariaBusy !== "true" && remember({ scroll: scrollY }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  for (const field of fields.filter((one) => one !== form.q)) field.addEventListener("change", () => submit(field.name));
  $("answer").addEventListener("click", follow);
  $("export").addEventListener("click", () => download(shown, info.max_k, isOn("mt")));
  const unfolded = () => [...$("results").querySelectorAll("[open]")].map((group) => group.dataset.key);
  $("results").addEventListener("toggle", () => remember({ unfolded: unfolded() }), true);
  $("open-help").addEventListener("click", () => $("help").showModal());
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close").addEventListener("click", () => dialog.close());
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  }
  $("page-language").addEventListener("change", ({ target }) => {
    stored(target.value);
    remember({}, changed({ ui: stored() === target.value ? "" : target.value }));
    location.reload();
  });
}

function translatorName(name) {
  if (name.includes("-")) return say("all_translators");
  const [, kind, count] = name.match(/^(\D+)(\d*)$/);
  return `${knows(`translator_${kind}`) ? say(`translator_${kind}`) : kind} ${count}`.trim();
}

function offerChoices() {
  const options = (pairs) => pairs.map(([value, text]) => element("option", { value }, text));
  const sources = Object.keys(info.sources).map((code) => [code, languageName(code)]);
  sources.sort(([, a], [, b]) => a.localeCompare(b, language));
  if (info.source === "auto" || sources.length > 1) sources.unshift(["auto", say("any_language")]);
  form.from.append(...options(sources));
  form.translator.append(...options(info.translators.map((name) => [name, translatorName(name)])));
  $("translator").hidden = info.translators.length < 2;
  $("mt").hidden = !info.mt;
  $("holdings").textContent = say("holdings", { count: info.documents, language: list(info.languages.map(languageName)) });
  Object.assign(form.q, { maxLength: info.max_query, disabled: false, placeholder: say("placeholder") });
  form.since.placeholder = form.until.placeholder = say("date_form");
  const flags = ["gloss", "mt", "feedback", "passages"].map((name) => [name, `${Number(info[name])}`]);
  defaults = { from: info.source, translator: info.translators[0], sort: info.sort, ...Object.fromEntries(flags) };
}

translatePage();
$("page-language").append(...Object.entries(LANGUAGES).map(([value, name]) =>
  element("option", { value, lang: value, selected: value === language }, name)));
$("help").querySelector("article").append(help());
$("welcome").append(help());
try {
  info = await api("info");
  offerChoices();
  listen();
  if (!state().has("q")) form.q.focus();
  await show();
} catch (error) {
  $("alert").textContent = error.message;
}
