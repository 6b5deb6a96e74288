// The page's state is its address, so any view can be shared, reloaded or gone back to.

export const CLOSED = { id: "", at: "", within: "" }; // the changes that close a document

export const state = () => new URLSearchParams(location.search);

/** The state with some changes. An empty value removes its parameter, and an array repeats it. */
export function changed(changes, from = state()) {
  const parameters = new URLSearchParams(from);
  for (const [name, value] of Object.entries(changes)) {
    if (Array.isArray(value)) {
      parameters.delete(name);
      for (const one of value) parameters.append(name, one);
    } else if (value) parameters.set(name, value);
    else parameters.delete(name);
  }
  return parameters;
}

/** Adds an entry to the history, unless nothing changes, and has the page drawn. */
export function go(parameters, memory = {}) {
  if (`${parameters}` !== `${state()}`) history.pushState({ scroll: scrollY, ...memory }, "", `?${parameters}`);
  dispatchEvent(new Event("navigated"));
}

/** Another search than the present one, from its first result. */
export const refined = (changes) => changed({ offset: "", ...CLOSED, ...changes });

/** Keeps what the address does not hold, such as how far the page is scrolled, with this entry. */
export function remember(memory, parameters = state()) {
  history.replaceState({ ...history.state, ...memory }, "", `?${parameters}`);
}

/** Calls `action` once scrolling pauses, since browsers limit how often the history may change. */
export function afterScrolling(target, action) {
  let timer;
  target.addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(action, 100);
  });
}
