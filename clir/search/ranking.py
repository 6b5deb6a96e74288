"""Ranking as a list of stages. To add one, write its module in stages/ and give it a line here."""

from collections.abc import Sequence

from clir.runtime.threads import cores, parallel_map
from clir.search.stages import (
    balancing,
    dates,
    feedback,
    proximity,
    repeats,
    reranking,
    retrieval,
    vectors,
)
from clir.search.stages.candidates import Batch, Stage

STAGES = (
    balancing.STAGE,
    repeats.STAGE,
    retrieval.STAGE,
    proximity.STAGE,
    reranking.STAGE,  # before feedback, which then learns from better passages
    feedback.STAGE,
    vectors.STAGE,
    dates.STAGE,
)

FEW = 64  # topics; fewer are not worth a second thread
CHUNK = 300  # topics ranked at once; more would save little overhead, and hold more memory


def stages_for(batch: Batch) -> list[Stage]:
    return [stage for stage in STAGES if stage.applies(batch)]


def rank(batch: Batch, stages: Sequence[Stage]) -> list[Batch]:
    """The batch in parts, which the cores share, with their candidates in the final order."""
    count, threads = len(batch.texts), batch.settings.threads
    # Each stage sees the same documents whatever k is, so the first results never depend on it.
    batch.depth = max(stage.depth for stage in stages)
    if count < FEW:
        return [batch.run(stages)]
    size = min(CHUNK, -(-count // (threads or cores())))
    parts = [batch.part(slice(start, start + size)) for start in range(0, count, size)]
    return parallel_map(lambda part: part.run(stages), parts, threads)
