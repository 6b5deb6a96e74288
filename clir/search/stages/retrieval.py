"""The first stage: each engine scores every passage that matches, and gives the best."""

from clir.model import Query, Ranking, Role
from clir.search.stages.candidates import Batch, Candidates, Stage, joined


def retrieve(batch: Batch) -> None:
    """Enough for the later stages, and for k results whatever those do."""
    settings, depth = batch.settings, max(batch.settings.k, batch.depth)
    for found in batch.collections:
        engine, by_passage = found.engine, settings.passages
        if by_passage or not batch.depth or len(engine) == engine.document_count:
            found.rankings = engine.search(found.queries, depth, settings.scoring, by_passage)
        else:  # the stages choose among a document's passages, too
            found.rankings = engine.search(found.queries, batch.depth, settings.scoring, True)
            _add_documents(found, batch, depth)


STAGE = Stage(retrieve)


def _add_documents(found: Candidates, batch: Batch, depth: int) -> None:
    """Where a few long documents took all the places, or one may meet conditions on two pages."""

    def lacks_some(query: Query, ranking: Ranking) -> bool:
        if Role.REQUIRED in [group.role for group in query.groups]:
            return True
        k, enough = batch.settings.k, len(ranking.scores) < batch.depth
        return not (enough or any(len(set(ranking.top(n).ids)) >= k for n in (k + 2, batch.depth)))

    topics = [
        n
        for n, pair in enumerate(zip(found.queries, found.rankings, strict=True))
        if lacks_some(*pair)
    ]
    queries = [found.queries[topic] for topic in topics]
    documents = found.engine.search(queries, depth, batch.settings.scoring) if topics else []
    for topic, more in zip(topics, documents, strict=True):
        known = set(found.rankings[topic].ids)
        more = more.take([n for n, id in enumerate(more.ids) if id not in known])
        found.rankings[topic] = joined(found.rankings[topic], more).sorted()
