"""From hits and documents to the values that front ends show."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

from clir.interaction.aids import Aids
from clir.interaction.answers import (
    FoundDocument,
    FoundPassage,
    Gloss,
    Piece,
    ResultCluster,
    ScorePart,
)
from clir.interaction.glossing import joined
from clir.interaction.reading import Place, piece_of
from clir.model import Document
from clir.search.results import Hit, Results
from clir.search.snippets import Highlighter, Marked
from clir.search.translating import Translation

BATCH = 100  # hits whose texts are scanned at once
DIGITS = 6  # of a score


def found_documents(
    hits: list[Hit], results: Results, aids: Aids, explain: bool
) -> list[FoundDocument]:
    def batch_of(hit: Hit) -> tuple[int, int]:
        return hit.rank // BATCH, id(hit.highlighter)

    found = []
    for _, batch in groupby(sorted(hits, key=batch_of), batch_of):
        own = list(batch)
        texts = [" ".join(hit.title.split()) for hit in own]
        texts += own[0].highlighter.excerpts([hit.excerpt for hit in own])
        marked = own[0].highlighter.mark(texts)
        titles, snippets = marked[: len(own)], marked[len(own) :]
        glosses = aids.glosses(texts, own[0].language, results.translation)
        parts = _score_parts(own, results) if explain else None
        found += [
            FoundDocument(
                **_fields(hit.id, hit.language, hit.document, titles[n], glosses[n]),
                rank=hit.rank,
                score=round(hit.score, DIGITS),
                page=hit.page,
                passages=[
                    FoundPassage(p.start, p.end, p.page, round(p.score, DIGITS))
                    for p in hit.passages
                ],
                snippet=snippets[n].text,
                snippet_marks=snippets[n].spans,
                snippet_gloss=glosses[len(own) + n],
                explanation=parts[n] if parts else None,
            )
            for n, hit in enumerate(own)
        ]
    return sorted(found, key=lambda document: document.rank)


def piece(
    id: str,
    language: str,
    document: Document,
    translation: Translation,
    aids: Aids,
    *,
    place: Place,
    size: int | None,
    original: bool,
) -> Piece:
    highlighter = Highlighter(translation.query_for(language), language)
    (title,) = highlighter.mark([document.title])
    found = piece_of(document.text, place, size, highlighter)
    paragraphs = [found["text"][one.start : one.end] for one in found["paragraphs"]]
    title_gloss, *glosses = aids.glosses([title.text, *paragraphs], language, translation)
    text_gloss = title_gloss and joined(found["text"], found["paragraphs"], glosses)
    fields = _fields(id, language, document, title, title_gloss)
    return Piece(**fields, **found, text_gloss=text_gloss, original=original)


def clusters(hits: list[Hit], results: Results) -> list[ResultCluster]:
    """Results that stand alone, or whose group has no fit label, share the last group."""
    named = [one for one in results.clusters(hits) if len(one.members) > 1 and one.label]
    strays = sorted(set(range(len(hits))).difference(*(one.members for one in named)))
    groups = [(one.label, one.title, one.members) for one in named] + [("", "", strays)]
    return [
        ResultCluster(
            label,
            title,
            dict(Counter(hits[n].language for n in members)),
            [hits[n].id for n in sorted(members)],
            [hits[n].rank for n in sorted(members)],
        )
        for label, title, members in groups
        if members
    ]


def _fields(
    id: str, language: str, document: Document, title: Marked, gloss: Gloss | None
) -> dict[str, Any]:
    """What a result and a piece share."""
    stored = {name: getattr(document, name) for name in ("date", "source", "line", "metadata")}
    titled = {"title": title.text, "title_marks": title.spans, "title_gloss": gloss}
    return {"id": id, "language": language} | stored | titled


def _score_parts(hits: list[Hit], results: Results) -> list[list[ScorePart]]:
    """For hits of one language: what each word of the query added, and the spellings it found."""
    labels = [group.label for group in results.translation.query_for(hits[0].language).groups]
    texts, explained = [f"{hit.title}\n\n{hit.excerpt}" for hit in hits], []
    for hit, text, matches, (groups, _) in zip(
        hits, texts, hits[0].highlighter.matches(texts), results.explanations(hits), strict=True
    ):
        scores, spellings = defaultdict[str, float](float), defaultdict[str, list[str]](list)
        for group, score in groups:
            scores[group.label] += score
        for number, word in {(m.group, text[m.start : m.end].lower()): None for m in matches}:
            spellings[labels[number]].append(" ".join(word.split()))
        explained.append(
            [ScorePart(word, spellings[word], round(x, DIGITS)) for word, x in scores.items()]
            + [ScorePart("", [], round(x, DIGITS), stage) for stage, x in hit.gains.items() if x]
        )
    return explained
