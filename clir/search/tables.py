"""Results as a data frame, and as a table for a notebook."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clir.search.results import Results

SHOWN = 10  # hits in a notebook


def frame(results: Results, qid: str, query: str, text: bool, passages: bool) -> Any:
    """Ranks start at 0, as in PyTerrier. Where hits are passages, `text` is the passage's."""
    import pandas

    scores, hits = results.scores.astype(float), list(results) if text or passages else []
    columns = {"docno": results.ids, "rank": range(len(results)), "score": scores}
    if passages:
        columns |= {
            name: [getattr(hit.passages[0], name) for hit in hits]
            for name in ("start", "end", "page")
        }
    if text:
        columns["title"] = [hit.title for hit in hits]
        columns["text"] = [hit.excerpt if passages else hit.text for hit in hits]
    return pandas.DataFrame({"qid": qid, "query": query, **columns})


def html(results: Results) -> str:
    """All text is escaped: a notebook would run a document's scripts."""
    if not results:
        return f"<p>{escape(results.note)}</p>"
    hits, rows = results[:SHOWN], []
    for hit in hits:
        marked = "".join(
            f"<mark>{escape(text)}</mark>" if matches else escape(text)
            for text, matches in hit.snippet().parts()
        )
        name = escape(hit.id + (f", page {hit.page}" if hit.page else ""))
        rows.append(
            f"<tr><td>{hit.rank}</td><td>{hit.score:.2f}</td><td>{name}</td>"
            f'<td dir="auto" style="text-align:start"><b>{escape(hit.title)}</b> {marked}</td></tr>'
        )
    return (
        f'<table class="tex2jax_ignore"><caption>{len(hits)} of {len(results):,} results</caption>'
        f"<tr><th>rank</th><th>score</th><th>id</th><th></th></tr>{''.join(rows)}</table>"
    )
