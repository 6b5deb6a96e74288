"""A label for each cluster: whole names and phrases that set it apart, in the reader's language.

A phrase scores by its terms, and by how many of the cluster's documents hold it. Each language
votes with its best phrases, so that one on which they agree wins. A phrase that the reader could
not read is never shown.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, product
from math import sqrt
from typing import NamedTuple

from anyascii import anyascii
from scipy import sparse

from clir.analysis.analyzer import analyzer_for
from clir.corpus.clustering.naming.phrases import Phrase, phrases
from clir.corpus.clustering.naming.wording import Weights, wordings
from clir.corpus.clustering.terms import Terms
from clir.corpus.translating import Translators

CANDIDATES = 20  # a language's best phrases, which vote for a cluster's label
MOST_PHRASES = 2  # in a label
RUNNER_UP = 0.3  # the share of the best phrase's score that another needs
WHOLE = 0.7  # the share of a word's score with which a longer phrase takes its place
ROOT = 4  # words that begin with the same few letters repeat each other


class Ballot(NamedTuple):
    """What one language has to say of each cluster."""

    part: Terms
    openings: Sequence[Sequence[str]]  # of some of its documents
    term_scores: sparse.csr_array  # clusters by terms


def labels_of(
    ballots: Sequence[Ballot], language: str, translators: Translators, query: str
) -> list[str]:
    """A label is "" if no phrase is fit. The reader's own language votes first."""
    tallies = [Weights() for _ in ballots[0].openings]
    for ballot in sorted(ballots, key=lambda ballot: ballot.part.language != language):
        _vote(tallies, ballot, language, translators)
    texts = list({text: None for tally in tallies for text in tally})
    asked, *sequences = analyzer_for(language).sequences([query, *texts])
    keys = {text: frozenset(row) - {""} for text, row in zip(texts, sequences, strict=True)}
    return [", ".join(_chosen(tally, keys, frozenset(asked))) for tally in tallies]


def _vote(tallies: list[Weights], ballot: Ballot, language: str, translators: Translators) -> None:
    """Add one language's votes to each cluster's."""
    part, openings, term_scores = ballot
    found = iter(phrases([text for texts in openings for text in texts], part))
    best = [
        _best([next(found) for _ in texts], term_scores, cluster)
        for cluster, texts in enumerate(openings)
    ]
    if part.language == language:  # a translator may know only the single words
        best = list(map(_without_pieces, best))
    worded = wordings(list(dict.fromkeys(chain(*best))), part, language, translators)
    for tally, scores in zip(tallies, best, strict=True):
        for phrase, score in scores.items():
            # Only one wording, or a label would list synonyms: one that has votes, if any has.
            if choices := [(text in tally, p, text) for text, p in worded[phrase].items()]:
                _, weight, text = max(choices)
                tally[text] = tally.get(text, 0) + score * weight


def _best(
    documents: list[list[Phrase]], term_scores: sparse.csr_array, cluster: int
) -> dict[Phrase, float]:
    """score = the sum of its terms' scores / sqrt(their number) * sqrt(its share of documents)"""
    row = slice(*term_scores.indptr[cluster : cluster + 2])
    terms, values = term_scores.indices[row].tolist(), term_scores.data[row].tolist()
    of_term = dict(zip(terms, values, strict=True))
    # Inflections are one phrase, in its commonest form, or each would have a vote.
    usual = {(p.terms, p.is_name): p for p, _ in reversed(Counter(chain(*documents)).most_common())}
    documents = [[usual[phrase.terms, phrase.is_name] for phrase in own] for own in documents]
    mentions = Counter(chain(*documents))
    scores = {}
    for phrase, holders in Counter(p for own in documents for p in dict.fromkeys(own)).items():
        # Words that meet only once may be no phrase at all.
        if phrase.is_name or len(phrase.terms) == 1 or mentions[phrase] > 1:
            total = sum(of_term.get(term, 0) for term in phrase.terms)
            scores[phrase] = total * sqrt(holders / len(documents) / len(phrase.terms))
    return {p: scores[p] for p in sorted(scores, key=scores.__getitem__, reverse=True)[:CANDIDATES]}


def _without_pieces(scores: dict[Phrase, float]) -> dict[Phrase, float]:
    """The phrase "fossil fuels" stands for "fossil" and "fuels", unless they score far higher."""
    pieces = {
        piece
        for piece, whole in product(scores, repeat=2)
        if set(piece.terms) < set(whole.terms) and scores[whole] >= WHOLE * scores[piece]
    }
    return {phrase: score for phrase, score in scores.items() if phrase not in pieces}


def _chosen(tally: Weights, keys: dict[str, frozenset[str]], asked: frozenset[str]) -> list[str]:
    """The best phrases that repeat neither each other nor the query."""
    totals: dict[frozenset[str], float] = defaultdict(float)
    for text, score in tally.items():
        totals[keys[text]] += score
    fresh = [text for text in tally if not keys[text] <= asked]
    chosen: list[str] = []
    used: set[str] = set()
    for text in sorted(fresh, key=lambda text: (-totals[keys[text]], -tally[text])):
        if chosen and totals[keys[text]] < RUNNER_UP * totals[keys[chosen[0]]]:
            break
        roots = {anyascii(term)[:ROOT] for term in keys[text]} | _initials(text)
        if used.isdisjoint(roots):
            chosen.append(text)
            used |= roots
    return chosen[:MOST_PHRASES]


def _initials(text: str) -> set[str]:
    """So that "GM" repeats "General Motors"."""
    capitals = "".join(filter(str.isupper, text))
    return {capitals} if len(capitals) > 1 else set()
