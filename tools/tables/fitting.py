"""Fits pooling's weights to word alignments, by maximum likelihood. No translation is kept."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from clir.analysis.analyzer import analyzer_for
from tables import pooling
from tables.evidence import Evidence, Side
from tables.spelling import key

SURE = 0.4  # a word teaches if its alignments' probabilities sum to this
NOISE = 0.03  # a smaller share of a word's alignments is dropped
RARE = 2.3  # Zipf; rarer words are aligned badly, and others count by how far they are above it
RIDGE = 5e-5
# The corpus is in a language with many sources. Some of its words are taught with as few as
# other languages have, so that one set of weights serves all.
POORER = [
    (),
    ("LaBSE", "MiniLM"),
    ("dictionaries", "wordnets", "entries"),
    ("triangulation", "wiktionary", "wordnets", "spelling"),
    ("dictionaries", "triangulation", "spelling"),
    ("dictionaries", "triangulation", "spelling", "wordnets"),
    ("dictionaries", "triangulation", "spelling", "wordnets", "wiktionary", "entries"),
]


class Lessons(NamedTuple):
    """Alignments are compared by stem, so an outcome is all of a word's pairs that share one."""

    names: list[str]  # of the columns of x, then of z
    x: np.ndarray
    z: np.ndarray
    words: np.ndarray  # of each pair
    outcomes: np.ndarray  # of each pair
    truths: np.ndarray  # each outcome's share of its word's alignments, times the word's count
    rests: np.ndarray  # likewise for each word's alignments that no source proposed
    counts: np.ndarray  # of each word; they sum to 1

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The cross-entropy, and its gradient."""
        w, v = np.split(weights, [self.x.shape[1]])
        pairs, nones = pooling.chances(self.x @ w, self.z @ v, self.words)
        outcomes = np.bincount(self.outcomes, pairs) + 1e-30
        value = -(self.truths @ np.log(outcomes) + self.rests @ np.log(nones))
        errors = pairs * (self.counts[self.words] - (self.truths / outcomes)[self.outcomes])
        return value, np.append(errors @ self.x, (self.counts * nones - self.rests) @ self.z)


def fit(evidence: Evidence, forward: Path, backward: Path) -> None:
    """Each file has `word TAB translation TAB probability`, into English and out of it."""
    sides = evidence.foreign, evidence.english
    both = [_lessons(evidence, *sides, forward), _lessons(evidence, *sides[::-1], backward)]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = map(sum, zip(*(lessons.loss(weights) for lessons in both), strict=True))
        return value / 2 + RIDGE * weights @ weights, slope / 2 + 2 * RIDGE * weights

    names = both[0].names
    best = minimize(loss, np.zeros(len(names)), jac=True, method="BFGS", tol=3e-4)
    weights = dict(zip(names, best.x.round(3).tolist(), strict=True))
    pooling.WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")
    print(f"Fitted on {sum(len(one.z) for one in both):,} words. Cross-entropy: {best.fun:.3f}")


def _lessons(evidence: Evidence, source: Side, target: Side, path: Path) -> Lessons:
    aligned = _alignments(path, source.language, target.language)
    known = [aligned.get(key(word, source.language)) for word in source.words]
    settings = np.random.default_rng(0).integers(len(POORER), size=len(known))[source.numbers]
    for number, names in enumerate(POORER):
        evidence = pooling.without(evidence, names, settings == number)
    x, z, proposed = pooling.features(evidence, source, target)

    terms = analyzer_for(target.language).terms(target.words)
    single = np.array([word.isalpha() for word in target.words]) & np.array(terms, bool)
    taught = np.array([found is not None for found in known]) & (source.zipfs > RARE)
    rows = np.flatnonzero(proposed & single[target.numbers] & taught[source.numbers])
    chosen, words = np.unique(source.numbers[rows], return_inverse=True)
    counts = np.minimum(source.zipfs[chosen] - RARE, 2)
    counts /= counts.sum()

    numbers = {}
    pairs = zip(words.tolist(), (terms[word] for word in target.numbers[rows]), strict=True)
    outcomes = np.array([numbers.setdefault(pair, len(numbers)) for pair in pairs])
    truths = np.array([counts[n] * known[chosen[n]].get(term, 0) for n, term in numbers])
    rests = counts - np.bincount([n for n, _ in numbers], truths)
    columns = [[column[at] for column in own.values()] for own, at in ((x, rows), (z, chosen))]
    return Lessons([*x, *z], *map(np.column_stack, columns), words, outcomes, truths, rests, counts)


def _alignments(path: Path, source: str, target: str) -> dict[str, dict[str, float]]:
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    masses = defaultdict(Counter)
    terms = analyzer_for(target).terms([translation for _, translation, _ in rows])
    for (word, _, probability), term in zip(rows, terms, strict=True):
        masses[key(word, source)][term] += float(probability)
    shares = {}
    for word, found in masses.items():
        if (total := found.total()) >= SURE:
            kept = Counter({term: mass for term, mass in found.items() if mass > NOISE * total})
            shares[word] = {term: mass / kept.total() for term, mass in kept.items()}
    return shares
