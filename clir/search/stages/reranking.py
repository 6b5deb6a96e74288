"""Runs a neural model on the best passages, and blends its judgement with their scores.

gain = the best lexical score × (the model's judgement - its lowest judgement for this topic)
"""

import re

import numpy as np

from clir.model import Document, Query, Role, passages_of
from clir.neural.reranker import reranker_for
from clir.search.snippets import Highlighter
from clir.search.stages.candidates import Batch, Candidates, Stage, at_places, best_places, hits_of

DEPTH = 20  # passages that the model reads, from all collections together
LEAST = 0.5  # of the best score: a passage with less seldom catches up, and is not read


def rescore(batch: Batch) -> None:
    reranker, leads = reranker_for(batch.settings.rerank), batch.best_scores().max(axis=0)
    gains: list[list[np.ndarray]] = [[] for _ in batch.collections]
    for topic, text in enumerate(batch.texts):
        chosen, judged = _worth_reading(batch.collections, topic, DEPTH if text.strip() else 0), []
        for found, places in zip(batch.collections, chosen, strict=True):
            excerpts = _excerpts(found, topic, places, reranker.width)
            judged.append(reranker.judge(_wording(text, found.queries[topic]), excerpts))
        lowest = np.concatenate(judged).min(initial=np.inf)
        for own, places, judgements in zip(gains, chosen, judged, strict=True):
            own.append(at_places(places, leads[topic] * (judgements - lowest)))
    for found, own in zip(batch.collections, gains, strict=True):
        found.add("neural", own)


STAGE = Stage(rescore, lambda batch: bool(batch.settings.rerank), DEPTH)


def _worth_reading(collections: list[Candidates], topic: int, most: int) -> list[list[int]]:
    """The places, in each collection, of the best passages of all."""
    hits = [
        (found.rankings[topic].scores[place], c, place)
        for c, found in enumerate(collections)
        for place in best_places(found.rankings[topic], most, found.moved(topic)).tolist()
    ]
    best = sorted(hits, key=lambda hit: -hit[0])[:most]
    kept = [(c, n) for score, c, n in best if score >= LEAST * best[0][0]]
    return [[n for c, n in kept if c == own] for own in range(len(collections))]


def _wording(text: str, query: Query) -> str:
    """The query as typed, then each word's best translation: the model knows few rare terms."""
    groups = [group for group in query.groups if group.role != Role.EXCLUDED]
    if query.restricts and re.search(r"\w:\S|(?<!\S)-\S", text):
        text = " ".join(dict.fromkeys(group.source for group in groups))  # without its operators
    if text.isupper() and " " in text:
        text = text.lower()
    words = [word for group in groups for word in list(group.alternatives)[:1]]
    return " ".join([text, *(word for word in words if word.lower() not in text.lower())])


def _excerpts(found: Candidates, topic: int, places: list[int], width: int) -> list[Document]:
    """Of each passage, the stretch where most of the query meets, under its document's title."""
    ranking = found.rankings[topic].take(places)
    documents, texts = [d or Document("", "") for d in found.engine.documents(ranking.ids)], []
    for document, (_, number) in zip(documents, hits_of(ranking), strict=True):
        start, end, _ = passages_of(document)[number if document.text else 0]
        texts.append(document.text[start:end])
    excerpts = Highlighter(found.queries[topic], found.engine.language).excerpts(texts, width)
    return [
        Document(d.id, text.strip("… "), "" if text.startswith(d.title) else d.title)
        for d, text in zip(documents, excerpts, strict=True)
    ]
