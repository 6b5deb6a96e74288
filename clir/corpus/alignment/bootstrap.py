"""The default alignment: match documents, learn translations from the matches, match again.

A pair's score is its cosine times the closeness of its dates. Its crowd is the mean of the best
scores that its two documents have with any others. The margin, score / crowd, chooses among a
document's candidates, and the lead, score - crowd, says whether the best is good enough.
"""

import logging
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clir.corpus.alignment.dates import Calendar
from clir.corpus.association import associations
from clir.corpus.collection import Collection
from clir.corpus.links import Links, greedy, mutual_best, ranks
from clir.corpus.matrices.neighbours import Searchable, nearest
from clir.corpus.vectors import MatrixPair, shared_vectors

ROUNDS = 4  # of matching, at most
SETTLED = 0.03  # the share of pairs that may still be new in the last round
LONG_JOB = 10_000  # documents: from here, each round leaves a note, for logs that show no bar
CANDIDATES = 8  # partners that are scored for each document
CROWD = 5  # the best candidates of a document, whose mean score is its hubness
SURE_SCORE = 0.5  # no pair reaches this by chance, however many others come close
CHANCE_LEAD = 0.1  # the best lead in unrelated collections
FAINT_LEAD = 0.15  # in loosely related ones
CLEAR_LEAD = 0.3  # among reports of one event
LENIENT = -0.05  # the share of a faint best lead that any pair needs
STRICT = 0.2  # and of a clear one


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

    def best_lead(self) -> float:
        """How far the best 2% of matches stand out."""
        leads = np.sort(self.leads[mutual_best(self.margins)])
        return float(leads[-max(3, len(leads) // 50) :].mean()) if len(leads) else 0


def bootstrapped_pairs(
    first: Collection, second: Collection, seeds: sparse.csr_array, days: int | None
) -> Links:
    """One-to-one pairs, likeliest first. `days` is the soft date window, or None for none."""
    calendar = Calendar(first.days, second.days, days)
    counts = first.counts[calendar.orders[0]], second.counts[calendar.orders[1]]
    candidates = _candidates(shared_vectors(counts, seeds), calendar)
    strictness = _strictness(candidates.best_lead())  # now, since learning flatters its own pairs
    pairs = _pairs(candidates, strictness)
    for done in range(1, ROUNDS):
        if len(first) + len(second) >= LONG_JOB:
            logging.getLogger("clir").info(f"Round {done} found {pairs.size:,} pairs.")
        if not (learned := associations(counts, pairs)).nnz:
            break
        candidates = _candidates(shared_vectors(counts, seeds + learned), calendar)
        earlier, pairs = pairs, _pairs(candidates, strictness)
        if np.count_nonzero(~np.isin(pairs.keys, earlier.keys)) <= SETTLED * pairs.size:
            break
    return Links(calendar.orders[0][pairs.left], calendar.orders[1][pairs.right], pairs.scores)


def _candidates(vectors: MatrixPair, calendar: Calendar) -> _Candidates:
    """Each document's nearest in the other language, from both sides."""
    found, sides = [], list(map(Searchable, vectors))
    for side in 0, 1:
        for ranges in calendar.searches(side):
            near = nearest(sides[side], sides[1 - side], CANDIDATES, ranges=ranges)
            found.append(Links.of(near).swapped() if side else Links.of(near))
    left, right, scores = Links.joined(found).distinct()
    scores = scores * calendar.closeness(left, right)
    heights = [side.shape[0] for side in vectors]
    crowds = (_hubness(left, scores, heights[1]) + _hubness(right, scores, heights[0])) / 2
    return _Candidates(Links(left, right, scores), crowds)


def _hubness(numbers: np.ndarray, scores: np.ndarray, choices: int) -> np.ndarray:
    """For each link, the mean of its document's best scores, among `choices` partners."""
    totals = np.bincount(numbers, scores * (ranks(numbers, scores) < CROWD))
    return totals[numbers] / min(CROWD, choices + 1)


def _strictness(best_lead: float) -> float:
    """The share of the best pairs' lead that any pair needs.

    Where true pairs are plain to see, a faint one joins two documents that have no partner.
    Where even the best are faint, faint ones are all there is.
    """
    return float(np.interp(best_lead, [FAINT_LEAD, CLEAR_LEAD], [LENIENT, STRICT]))


def _pairs(candidates: _Candidates, strictness: float) -> Links:
    """The sure links, and the mutual best that lead by enough. Likeliest first."""
    margins, best_lead = candidates.margins, candidates.best_lead()
    chosen = candidates.links.scores >= SURE_SCORE
    if best_lead >= CHANCE_LEAD:
        chosen |= mutual_best(margins) & (candidates.leads >= strictness * best_lead)
    pairs = greedy(margins.select(chosen))
    return pairs.select(np.argsort(-pairs.scores, kind="stable"))
