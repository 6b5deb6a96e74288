// Saves results as a spreadsheet.

import { changed } from "./address.js";
import { request } from "./api.js";
import { $, element } from "./dom.js";
import { say } from "./speech.js";

/** The rows that an export holds: the groups on show, or the `most` results around the page. */
export function exported({ search, answer }, most) {
  const [first, last] = [answer.results[0].rank, answer.results.at(-1).rank];
  if (answer.clusters) return { offset: first - 1, k: search.get("k"), last };
  const round = Math.floor((first - 1) / most) * most;
  const offset = last > round + most ? first - 1 : round;
  return { offset, k: most, last: Math.min(offset + most, answer.total) };
}

/** With `mt`, the rows come with their machine translations. */
export async function download(shown, most, mt) {
  const { offset, k } = exported(shown, most);
  const parameters = changed({ offset, k, explain: "", meanings: "", mt, other: say("other") }, shown.search);
  $("answer").ariaBusy = "true";
  try {
    const href = URL.createObjectURL(await (await request("search.csv", parameters)).blob());
    element("a", { href, download: "results.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    $("alert").textContent = `${say("export_failed")} ${error.message}`;
  }
  $("answer").ariaBusy = "false";
}
