"""The default alignment: match documents, learn translations from the matches, match again."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from clir.corpus.alignment.dates import Calendar
from clir.corpus.association import associations
from clir.corpus.collection import Collection
from clir.corpus.matching import Links, greedy, mutual_best, ranks
from clir.corpus.neighbours import nearest
from clir.corpus.vectors import Pair, shared_vectors

ROUNDS = 4
SETTLED = 0.03  # the share of pairs that may still be new in the last round
CANDIDATES = 8
CROWD = 5  # the best candidates of a document, whose mean score is its hubness
SURE_SCORE = 0.5  # no pair reaches this by chance, however many others come close
CHANCE_LEAD = 0.1  # the best pairs of unrelated collections lead their crowds by less
CLEAR_LEAD = 0.06  # few documents without a partner have a match that leads by more


class _Candidates(NamedTuple):
    links: Links
    crowds: np.ndarray  # the mean hubness of each link's two ends

    @property
    def leads(self) -> np.ndarray:
        return self.links.scores - self.crowds

    @property
    def margins(self) -> Links:
        """A hub is close to everything, so its scores count less (Artetxe and Schwenk 2019)."""
        return self.links._replace(scores=self.links.scores / self.crowds)


def bootstrapped_pairs(
    first: Collection, second: Collection, seeds: sparse.csr_array, days: int | None
) -> Links:
    """One-to-one pairs, likeliest first. `days` is the soft date window, or None for none."""
    calendar = Calendar(first.days, second.days, days)
    counts = (
        first.texts.counts(first.texts.spans[calendar.orders[0]]).tocsr(),
        second.texts.counts(second.texts.spans[calendar.orders[1]]).tocsr(),
    )
    candidates = _candidates(shared_vectors(counts, seeds), calendar)
    bar = _least_lead(candidates)  # set now, since learning flatters the pairs that it learns from
    pairs = _pairs(candidates, bar)
    for _ in range(ROUNDS - 1):
        if not (learned := associations(counts, pairs)).nnz:
            break
        candidates = _candidates(shared_vectors(counts, seeds + learned), calendar)
        earlier, pairs = pairs, _pairs(candidates, bar)
        if np.count_nonzero(~np.isin(pairs.keys, earlier.keys)) <= SETTLED * pairs.size:
            break
    return Links(calendar.orders[0][pairs.left], calendar.orders[1][pairs.right], pairs.scores)


def _candidates(vectors: Pair, calendar: Calendar) -> _Candidates:
    found = []
    for side in 0, 1:
        for ranges in calendar.searches(side):
            rows, others = vectors[side], vectors[1 - side]
            near = nearest(rows, others, CANDIDATES, ranges=ranges, label="Matching documents")
            found.append(Links.of(near).swapped() if side else Links.of(near))
    left, right, scores = Links.joined(found).distinct()
    scores = scores * calendar.closeness(left, right)
    crowds = (_hubness(left, scores) + _hubness(right, scores)) / 2
    return _Candidates(Links(left, right, scores), crowds)


def _hubness(numbers: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.bincount(numbers, scores * (ranks(numbers, scores) < CROWD))[numbers] / CROWD


def _least_lead(candidates: _Candidates) -> float:
    """How far a pair must stand out, judging by how far the corpus's best pairs do.

    Where true pairs are plain to see, a faint one joins two documents that have no partner.
    Where even the best are faint, faint ones are all there is. Where they are no better than
    chance, there is none.
    """
    leads = np.sort(candidates.leads[mutual_best(candidates.margins)])
    best = leads[-max(3, len(leads) // 50) :].mean() if len(leads) else 0
    if best < CHANCE_LEAD:
        return np.inf
    return float(np.interp(best, [1.5 * CHANCE_LEAD, 3 * CHANCE_LEAD], [-0.01, CLEAR_LEAD]))


def _pairs(candidates: _Candidates, least_lead: float) -> Links:
    margins = candidates.margins
    distinct = mutual_best(margins) & (candidates.leads >= least_lead)
    pairs = greedy(margins.select(distinct | (candidates.links.scores >= SURE_SCORE)))
    return pairs.select(np.argsort(-pairs.scores, kind="stable"))
