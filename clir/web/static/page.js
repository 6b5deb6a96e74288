// The page's whole state is its address, so any view can be shared, reloaded or gone back to.

import { element, languageName, results, translation, wholeDocument } from "./render.js";

const PAGE = 10;
const CLUSTERED = 30;
const $ = (id) => document.getElementById(id);
const form = $("form");
const fields = [...form.elements].filter((field) => field.name);
const state = () => new URLSearchParams(location.search);

let info;
let shown = null; // the search whose answer is on the page
let asking = new AbortController();

async function api(path, parameters = "", signal = null) {
  const response = await fetch(`api/${path}?${parameters}`, { signal });
  const body = await response.json().catch(() => ({ detail: "The server failed." }));
  if (response.ok) return body;
  const { detail } = body;
  throw new Error(Array.isArray(detail) ? `${detail[0].loc[1]}: ${detail[0].msg}` : detail);
}

/** The present state with some changes. An empty value removes its parameter. */
function changed(changes, parameters = state()) {
  for (const [name, value] of Object.entries(changes)) {
    value ? parameters.set(name, value) : parameters.delete(name);
  }
  return parameters;
}

function go(parameters) {
  if (`${parameters}` !== `${state()}`) history.pushState(null, "", `?${parameters}`);
  return show();
}

function link(anchor, address) {
  anchor.hidden = !address;
  if (address) anchor.href = address;
}

/** Switch a translation on or off. One that the translator never offered is pinned. */
function correct(key, wanted) {
  const next = changed({ offset: "" });
  const word = key.slice(0, key.lastIndexOf("=") + 1);
  const [banned, pinned] = [next.has("ban", key), next.has("pin", key)];
  next.delete("ban", key);
  next.delete("pin", key);
  const hasPins = next.getAll("pin").some((pin) => pin.startsWith(word));
  if (wanted && (hasPins || !banned)) next.append("pin", key);
  if (!wanted && !pinned) next.append("ban", key);
  go(next);
}

function draw(answer, search) {
  const focused = document.activeElement.id;
  const offset = Number(search.get("offset"));
  const size = Number(search.get("k"));
  const last = offset + answer.results.length;
  $("translation").replaceChildren(...translation(answer, correct));
  $("translation").hidden = !$("translation").children.length;
  $("results").replaceChildren(...results(answer, (id) => `?${changed({ id })}`));
  $("status").textContent = answer.results.length
    ? `Results ${offset + 1}–${last}${answer.more ? "" : ` of ${last}`}`
    : answer.note || "There are no more results.";
  const suggestion = $("suggestion").querySelector("a");
  suggestion.textContent = answer.suggestion;
  suggestion.href = `?${changed({ q: answer.suggestion, offset: "", id: "" })}`;
  $("suggestion").hidden = !answer.suggestion;
  const page = (start) => `?${changed({ offset: Math.max(start, 0), id: "" })}`;
  link($("previous"), offset > 0 && page(offset - size));
  link($("next"), answer.more && last <= info.max_offset && page(last));
  const all = changed({ offset: "", k: info.max_k, explain: "" }, new URLSearchParams(search));
  link($("csv"), answer.results.length && `api/search.csv?${all}`);
  if (focused) $(focused)?.focus();
}

function clear(message) {
  shown = null;
  $("results").replaceChildren();
  $("status").textContent = message;
  for (const id of ["translation", "suggestion", "previous", "next", "csv"]) $(id).hidden = true;
}

function fillForm(now) {
  const defaults = { from: info.source, translator: info.translators[0] };
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = now.has(field.name);
    else if (field.value !== (now.get(field.name) ?? "")) field.value = now.get(field.name) ?? "";
    if (field.name in defaults && !field.value) field.value = defaults[field.name];
  }
  if (!now.get("q")) form.gloss.checked ||= info.gloss;
}

async function show() {
  const now = state();
  const query = now.get("q") ?? "";
  const search = changed({ id: "", k: now.get("k") ?? (now.has("cluster") ? CLUSTERED : PAGE) });
  asking.abort();
  const { signal } = (asking = new AbortController());
  fillForm(now);
  document.title = query ? `${query} · clir` : "clir";
  $("welcome").hidden = Boolean(query);
  $("answer").ariaBusy = "true";
  try {
    if (!query) clear("");
    else if (`${search}` !== shown) {
      draw(await api("search", search, signal), search);
      shown = `${search}`;
    }
    if (now.has("id")) {
      $("document").replaceChildren(...wholeDocument(await api("document", now, signal)));
      if (!$("reader").open) $("reader").showModal();
      $("reader").scrollTop = 0;
    } else $("reader").close();
  } catch (error) {
    if (signal.aborted) return;
    clear(error instanceof TypeError ? "The server does not answer." : error.message);
  }
  $("answer").ariaBusy = "false";
}

function submit() {
  const values = Object.fromEntries(fields.map(({ name }) => [name, ""]));
  Object.assign(values, Object.fromEntries(new FormData(form)), { offset: "", id: "" });
  if (values.translator === info.translators[0]) values.translator = "";
  shown = null; // the index may have changed
  go(changed(values));
}

form.onsubmit = (event) => {
  event.preventDefault();
  submit();
};
form.onchange = ({ target }) => target !== form.q && form.q.value && submit();
window.onpopstate = show;
$("reader").onclose = () => state().has("id") && !$("reader").open && go(changed({ id: "" }));
$("reader").onclick = ({ target }) => target === $("reader") && $("reader").close();

$("answer").onclick = async (event) => {
  const anchor = event.target.closest("a:not([download])");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await go(new URLSearchParams(anchor.search));
  if (anchor.closest("nav")) {
    scrollTo(0, 0);
    $("results").querySelector("a")?.focus({ preventScroll: true });
  }
};

document.onkeydown = (event) => {
  if ($("reader").open || event.ctrlKey || event.metaKey || event.altKey) return;
  const stops = [form.q, ...$("results").querySelectorAll("ol:not(details:not([open]) ol) a")];
  const at = stops.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && !event.target.matches("input, select")) form.q.select();
  else if (step && at >= 0) stops[at + step]?.focus();
  else return;
  event.preventDefault();
};

try {
  info = await api("info");
  const option = (value, text) => element("option", { value }, text);
  const sources = Object.entries(info.sources);
  if (info.source === "auto" || sources.length > 1) sources.push(["auto", "any language"]);
  form.from.append(...sources.map(([code, name]) => option(code, name)));
  form.translator.append(...info.translators.map((name) => option(name, name.replaceAll("-", " + "))));
  $("translator").hidden = info.translators.length < 2;
  $("mt").hidden = !info.mt;
  Object.assign(form.q, { maxLength: info.max_query, disabled: false });
  const languages = new Intl.ListFormat("en").format(info.languages.map(languageName));
  $("holdings").textContent = `${info.documents.toLocaleString("en")} documents in ${languages}`;
  if (!state().has("q")) form.q.focus();
  await show();
} catch (error) {
  clear(error.message);
}
