"""Lists documents by date: on request, and for a query that is only filters."""

import numpy as np
from msgspec.structs import replace

from clir.model import Engine, Filter, Query, Ranking, Role, Scoring
from clir.search.stages.candidates import Batch, Stage, joined


def only_filters(query: Query) -> bool:
    return bool(query.filter) and all(group.role == Role.EXCLUDED for group in query.groups)


def list_by_date(batch: Batch) -> None:
    settings, collections = batch.settings, batch.collections
    for topic in range(0 if batch.is_plain else len(batch.texts)):
        queries = [found.queries[topic] for found in collections]
        if settings.sort == "relevance" and not all(map(only_filters, queries)):
            continue
        for found, query in zip(collections, queries, strict=True):
            # Without this, a query that asks for nothing would list everything.
            asks = len(found.rankings[topic].scores) or only_filters(query)
            listed = (
                found.engine.by_date(query, settings.k, settings.sort == "oldest") if asks else []
            )
            found.dates[topic] = dates = {id: date for date, id in listed}
            found.rankings[topic] = _scored(list(dates), query, found.engine, settings.scoring)


STAGE = Stage(list_by_date)


def _scored(ids: list[str], query: Query, engine: Engine, scoring: Scoring) -> Ranking:
    """Each document with its best passage or, where the query has no words, its first."""
    among = replace(query, filter=Filter(ids=frozenset(ids)))
    matched = engine.search([among], max(len(ids), 1), scoring)[0]
    others = sorted(set(ids).difference(matched.ids))
    return joined(matched, Ranking(others, np.zeros(len(others), np.float32)))
