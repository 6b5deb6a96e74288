"""The first stage: each engine scores every passage that matches, and gives the best."""

from itertools import compress, count

from clir.model import Query, Ranking, Role
from clir.search.stages.candidates import Batch, Candidates, Stage, joined

SPARE = 1.2  # passages for each result: enough, unless many documents are long


def retrieve(batch: Batch) -> None:
    """Enough for the later stages, and for k results whatever those do."""
    settings, depth = batch.settings, max(batch.settings.k, batch.depth)
    for found in batch.collections:
        engine, by_passage = found.engine, settings.passages
        if by_passage or not batch.depth or len(engine) == engine.document_count:
            found.rankings = engine.search(found.queries, depth, settings.scoring, by_passage)
        else:  # the stages choose among a document's passages, too
            asked = max(batch.depth, round(SPARE * settings.k))
            found.rankings = engine.search(found.queries, asked, settings.scoring, True)
            _add_documents(found, batch, asked)


STAGE = Stage(retrieve)


def _add_documents(found: Candidates, batch: Batch, asked: int) -> None:
    """Where a few long documents took all the places, or one may meet conditions on two pages."""

    k, depth = batch.settings.k, max(batch.settings.k, batch.depth)

    def lacks_some(query: Query, ranking: Ranking) -> bool:
        if Role.REQUIRED in [group.role for group in query.groups]:
            return True
        if len(ranking.scores) < asked:
            return False
        return all(len(set(ranking.top(n).ids)) < k for n in (2 * k, asked))

    topics = list(compress(count(), map(lacks_some, found.queries, found.rankings)))
    queries = [found.queries[topic] for topic in topics]
    documents = found.engine.search(queries, depth, batch.settings.scoring) if topics else []
    for topic, more in zip(topics, documents, strict=True):
        known = set(found.rankings[topic].ids)
        more = more.take([n for n, id in enumerate(more.ids) if id not in known])
        found.rankings[topic] = joined(found.rankings[topic], more).sorted()
