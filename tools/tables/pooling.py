"""Turns the evidence for each pair into a probability, by one log-linear model for all languages:

    P(t | s) = exp(w · x(s, t)) / (exp(v · z(s)) + the sum of exp(w · x(s, u)) over s's pairs)

The first term of the divisor stands for "none of these", so weak evidence gives a word's
translations a small sum. Either language may be s. weights.json holds w and v.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tables.evidence import Evidence, Side, witnesses_of

WEIGHTS = Path(__file__).with_name("weights.json")
MODELS = {"models": ["neighbours", "LaBSE", "MiniLM"]}  # what an ablation leaves out together
UNLIKE = 0.45  # spellings this alike, or less, are so by chance
ENTRY_MASS = 3  # of a model-written entry, where a dictionary's first translation has 1
TYPICAL = 4.5  # the Zipf value that stands in for an uncounted word's translations
UNCOUNTED_SLOPE = 0.3  # how much of their own still counts
RAREST_LISTED = 0.8  # Zipf: how much rarer than its source a dictionary's word is taken to be
SPREAD = 0.7  # a power that evens a word's translations: a search misses more by too few
SHARPNESS = 0.04  # of the softmax over a word's cosines

Columns = dict[str, np.ndarray]  # by name


def features(evidence: Evidence, source: Side, target: Side) -> tuple[Columns, Columns, np.ndarray]:
    """x for each pair, z for each source word, and whether each pair is proposed at all."""

    def share(values: np.ndarray, side: Side) -> np.ndarray:
        return values / (np.bincount(side.numbers, values)[side.numbers] + 1e-30)

    def has(values: np.ndarray, side: Side) -> np.ndarray:
        return np.bincount(side.numbers, values, len(side.words)) > 0

    masses, cosines = evidence.masses, evidence.cosines
    # A model-written entry also counts as a dictionary's, since few words have one to learn from.
    masses = masses | {"dictionaries": masses["dictionaries"] + ENTRY_MASS * masses["entries"]}
    x = {}
    for name, mass in masses.items():
        x[f"{name}: listed"] = mass > 0
        x[f"{name}: share of the source word"] = share(mass, source) ** 0.5
        x[f"{name}: share of the target word"] = share(mass, target) ** 0.5
    x["triangulation: mass"] = np.log1p(5 * masses["triangulation"])
    witnesses = witnesses_of(masses)
    unlisted, proposed = witnesses == 0, witnesses + masses["neighbours"] > 0
    source_listed, target_listed = has(witnesses, source), has(witnesses, target)
    x["witnesses, log"] = np.log(np.maximum(witnesses, 1))
    x["only a neighbour"] = unlisted
    x["only a neighbour, of a listed word"] = unlisted & source_listed[source.numbers]
    x["only one of the two is listed"] = (
        source_listed[source.numbers] > target_listed[target.numbers]
    )

    encoded = cosines["LaBSE"] != 0
    x |= {f"{name}: cosine": cosines[name] for name in ("LaBSE", "MiniLM")}
    x["not encoded"], x["not encoded: pieces' cosine"] = ~encoded, ~encoded * cosines["pieces"]
    mean = np.where(encoded, sum(cosines.values()) / len(cosines), cosines["pieces"])
    x["cosines: share"] = share(np.exp(mean / SHARPNESS) * proposed, source) ** 0.5
    x["only a neighbour: cosine"] = unlisted * mean

    # The models take words that look alike for kin, which a dictionary's silence then refutes.
    alike = np.maximum(evidence.likeness - UNLIKE, 0)
    x["spelling"] = alike
    x["spelling, of a listed word's neighbour"] = alike * x["only a neighbour, of a listed word"]
    # Frequency says little of how to translate a phrase, or a word too rare to have been counted.
    counted, zipfs = source.counted[source.numbers], target.zipfs[target.numbers]
    zipfs = np.where(counted, zipfs, TYPICAL + UNCOUNTED_SLOPE * (zipfs - TYPICAL))
    # A dictionary's word may be a name or a phrase, which word counts make too little of.
    floor = np.where(masses["dictionaries"] > 0, source.zipfs[source.numbers] - RAREST_LISTED, 0)
    zipfs = np.maximum(zipfs, floor)
    gap = counted * (zipfs - source.zipfs[source.numbers])
    x |= {"Zipf": zipfs, "Zipf: commoner": np.maximum(gap, 0), "Zipf: rarer": np.maximum(-gap, 0)}

    # Given one spelling twice, the models can only agree with themselves, though Spanish red is
    # a network. So dictionaries decide: such a pair needs a fair share of the word's witnesses.
    same, most = evidence.likeness == 1, np.zeros(len(source.words))
    np.maximum.at(most, source.numbers, witnesses)
    x["the same"] = same
    proposed &= ~same | (2 * witnesses >= most[source.numbers])

    z = {"none": np.ones(len(source.words)), "none: Zipf": source.zipfs}
    z["none: the word is listed"] = source_listed
    return x, z, proposed


def chances(
    scores: np.ndarray, nones: np.ndarray, words: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The softmax of each word's pairs and its "none". `words` gives each pair's word."""
    odds = np.exp(scores - nones[words])
    totals = 1 + np.bincount(words, odds, len(nones))
    return odds / totals[words], 1 / totals


def probabilities(evidence: Evidence, source: Side, target: Side) -> np.ndarray:
    weights = json.loads(WEIGHTS.read_text("utf-8"))
    *columns, proposed = features(evidence, source, target)
    scores, nones = (sum(weights[name] * own[name] for name in own) for own in columns)
    found, rest = chances(np.where(proposed, scores, -np.inf), nones, source.numbers)
    found **= SPREAD
    return found * ((1 - rest) / (np.bincount(source.numbers, found) + 1e-30))[source.numbers]


def without(evidence: Evidence, names: Sequence[str], chosen: np.ndarray | bool = True) -> Evidence:
    """The evidence as if these sources or models had nothing on the chosen pairs."""
    masses, cosines = (
        {name: np.where(chosen & (name in names), 0, values) for name, values in some.items()}
        for some in (evidence.masses, evidence.cosines)
    )
    likeness = np.where(chosen & ("spelling" in names), 0, evidence.likeness)
    return evidence._replace(masses=masses, cosines=cosines, likeness=likeness)
