"""Runs neural models on the best passages, and blends their judgements with the scores.

gain = the best lexical score × (a model's judgement - its lowest judgement for this topic)
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from clir.model import Document, Query, Role, passages_of
from clir.neural.reranker import Reranker, english_reranker, reranker_for
from clir.search.snippets import Highlighter
from clir.search.stages.candidates import Batch, Candidates, Stage, at_places, best_places, hits_of
from clir.search.stages.importance import group_frequencies

# How many passages are read, from all collections together. The defaults take about 0.4 s.
NAMED = 20  # by a model that the user names
ALONE = 14  # by the default cross-encoder
SIFTED, AFTER_SIFTING = 24, 7  # of English documents: by the English model, then the cross-encoder
SECOND_OPINION = 0.7  # the weight that the cross-encoder then has
LEAST = 0.5  # of the best score: a passage with less seldom catches up, and is not read


class _Reading(NamedTuple):
    reranker: Reranker
    depth: int
    wording: Callable[[str, list[str]], str]  # from the query as typed, and its best translations


def rescore(batch: Batch) -> None:
    """A cross-encoder finds the one answer. A sentence model does better where there are many."""
    reranker, leads = reranker_for(given := batch.settings.rerank), batch.best_scores().max(axis=0)
    asked = {topic for topic, text in enumerate(batch.texts) if text.strip()}
    if given not in (True, "default"):
        _read(batch, asked, _Reading(reranker, NAMED, _both), leads)
        return
    if english := {topic for topic in asked if _is_in_english(batch, topic)}:
        _read(batch, english, _Reading(english_reranker(), SIFTED, _translated), leads)
        _read(batch, english, _Reading(reranker, AFTER_SIFTING, _both), SECOND_OPINION * leads)
    _read(batch, asked - english, _Reading(reranker, ALONE, _both), leads)


STAGE = Stage(rescore, lambda batch: bool(batch.settings.rerank), max(NAMED, SIFTED))


def _read(batch: Batch, topics: set[int], reading: _Reading, scales: np.ndarray) -> None:
    reranker, depth, wording = reading
    gains = [[np.zeros(0)] * len(batch.texts) for _ in batch.collections]
    for topic in topics:
        chosen = _worth_reading(batch.collections, topic, depth)
        judged = [
            reranker.judge(
                wording(*_words(batch.texts[topic], found.queries[topic])),
                _excerpts(found, topic, places, reranker.width),
            )
            for found, places in zip(batch.collections, chosen, strict=True)
        ]
        lowest = np.concatenate(judged).min(initial=np.inf)
        for own, places, judgements in zip(gains, chosen, judged, strict=True):
            own[topic] = at_places(places, scales[topic] * (judgements - lowest))
    for found, own in zip(batch.collections, gains, strict=True):
        found.add("neural", own)


def _is_in_english(batch: Batch, topic: int) -> bool:
    """Whether the documents are, and so is the translated query: they hold most of its words."""
    if any(found.engine.language != "en" for found in batch.collections):
        return False
    each = (group_frequencies([found.queries[topic]], found.engine) for found in batch.collections)
    return any(2 * np.count_nonzero(held) > len(held) for held in each)


def _both(typed: str, words: list[str]) -> str:
    """A multilingual model knows few rare terms, so it gets their translations too."""
    return " ".join([typed, *(word for word in words if word.lower() not in typed.lower())])


def _translated(typed: str, words: list[str]) -> str:
    return typed if _both(typed, words) == typed else " ".join(words)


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


def _words(text: str, query: Query) -> tuple[str, list[str]]:
    """The query as typed, and each word's best translation."""
    groups = [group for group in query.groups if group.role != Role.EXCLUDED]
    if query.restricts and re.search(r"\w:\S|(?<!\S)-\S", text):
        text = " ".join(dict.fromkeys(group.source for group in groups))  # without its operators
    if text.isupper() and " " in text:
        text = text.lower()
    return text, [word for group in groups for word in list(group.alternatives)[:1]]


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
