"""trec_eval's measures. Each formula gives one value for every topic."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

import numpy as np

from clir.evaluation.judged import JudgedRun, Placings
from clir.model import ClirError

CUTOFFS = (5, 10, 15, 20, 30, 100, 200, 500, 1000)
RECALL_LEVELS = tuple(tenths / 10 for tenths in range(11))


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros(len(above)), where=below != 0)


def _hits_within(run: JudgedRun, k: float = math.inf) -> np.ndarray:
    return run.hits.total(run.hits.rank <= k)


def precision(run: JudgedRun, k: int) -> np.ndarray:
    return _hits_within(run, k) / k


def recall(run: JudgedRun, k: float = math.inf) -> np.ndarray:
    return _ratio(_hits_within(run, k), run.relevant)


def success(run: JudgedRun, k: int) -> np.ndarray:
    return np.minimum(_hits_within(run, k), 1)


def set_precision(run: JudgedRun) -> np.ndarray:
    return _ratio(_hits_within(run), run.retrieved)


def set_f(run: JudgedRun) -> np.ndarray:
    p, r = set_precision(run), recall(run)
    return _ratio(2 * p * r, p + r)


def average_precision(run: JudgedRun, k: float = math.inf) -> np.ndarray:
    """The mean over all relevant documents of the precision at each; 0 for one not retrieved."""
    return _ratio(run.hits.total(run.precision * (run.hits.rank <= k)), run.relevant)


def r_precision(run: JudgedRun) -> np.ndarray:
    """Precision at the rank that equals the number of relevant documents."""
    return _ratio(run.hits.total(run.hits.rank <= run.relevant[run.hits.topic]), run.relevant)


def reciprocal_rank(run: JudgedRun) -> np.ndarray:
    return run.hits.total((run.hits.ordinal == 1) / run.hits.rank)


def bpref(run: JudgedRun) -> np.ndarray:
    """How seldom documents judged irrelevant come before relevant ones (Buckley, Voorhees 2004)."""
    misses_above = run.found.ordinal[run.is_hit] - run.hits.ordinal
    relevant, irrelevant = run.relevant[run.hits.topic], run.irrelevant[run.hits.topic]
    loss = _ratio(np.minimum(misses_above, relevant), np.minimum(irrelevant, relevant))
    return _ratio(run.hits.total(1 - loss), run.relevant)


def interpolated_precision(run: JudgedRun, level: float) -> np.ndarray:
    """The best precision at this recall or beyond. The count of hits needed rounds halves up."""
    needed = np.floor(level * run.relevant + 0.5)
    best = np.zeros(run.hits.topics)
    enough = run.hits.ordinal >= needed[run.hits.topic]
    np.maximum.at(best, run.hits.topic, run.precision * enough)
    return best


def eleven_point_average(run: JudgedRun) -> np.ndarray:
    return np.mean([interpolated_precision(run, level) for level in RECALL_LEVELS], axis=0)


def ndcg(run: JudgedRun, k: float = math.inf) -> np.ndarray:
    """Grades as gains, discounted by log2(rank + 1) (Järvelin and Kekäläinen 2002)."""

    def gain(placings: Placings) -> np.ndarray:
        return placings.total(placings.grade / np.log2(placings.rank + 1) * (placings.rank <= k))

    return _ratio(gain(run.found), gain(run.ideal))


def unjudged(run: JudgedRun, k: int) -> np.ndarray:
    """The share of the first k ranks that hold an unjudged document."""
    return (np.minimum(run.retrieved, k) - run.found.total(run.found.rank <= k)) / k


class Family(NamedTuple):
    """A formula, its usual parameters, and how its values are summed up over topics."""

    formula: Callable[..., np.ndarray]
    parameters: tuple[float, ...] = ()
    summary: Literal["mean", "sum", "geometric"] = "mean"


FAMILIES = {  # in the order in which trec_eval prints them
    "num_q": Family(lambda run: np.ones_like(run.retrieved), summary="sum"),
    "num_ret": Family(lambda run: run.retrieved, summary="sum"),
    "num_rel": Family(lambda run: run.relevant, summary="sum"),
    "num_rel_ret": Family(_hits_within, summary="sum"),
    "map": Family(average_precision),
    "gm_map": Family(average_precision, summary="geometric"),
    "Rprec": Family(r_precision),
    "bpref": Family(bpref),
    "recip_rank": Family(reciprocal_rank),
    "iprec_at_recall": Family(interpolated_precision, RECALL_LEVELS),
    "P": Family(precision, CUTOFFS),
    "recall": Family(recall, CUTOFFS),
    "gm_bpref": Family(bpref, summary="geometric"),
    "11pt_avg": Family(eleven_point_average),
    "ndcg": Family(ndcg),
    "ndcg_cut": Family(ndcg, CUTOFFS),
    "map_cut": Family(average_precision, CUTOFFS),
    "success": Family(success, (1, 5, 10)),
    "set_P": Family(set_precision),
    "set_recall": Family(recall),
    "set_F": Family(set_f),
    "num_nonrel_judged_ret": Family(lambda run: run.found.total(~run.is_hit), summary="sum"),
    "unj": Family(unjudged, (5, 10, 20)),
}
SETS = {"official": list(FAMILIES)[:11], "all_trec": list(FAMILIES)}
_NAMES = {name.lower(): name for name in FAMILIES}
_NAMES |= {"ap": "map", "rr": "recip_rank", "mrr": "recip_rank", "r": "recall"}


class Measure(NamedTuple):
    """One line of trec_eval's output. `str` gives its name there."""

    family: str
    parameter: float | None = None

    def __str__(self) -> str:
        if self.parameter is None:
            return self.family
        decimals = 2 if self.family == "iprec_at_recall" else 0
        return f"{self.family}_{self.parameter:.{decimals}f}"

    def values(self, run: JudgedRun) -> np.ndarray:
        family = FAMILIES[self.family]
        values = family.formula(run, *([] if self.parameter is None else [self.parameter]))
        return values.astype(int) if family.summary == "sum" else values

    @property
    def is_topical(self) -> bool:
        """Whether a single topic's value says anything."""
        return self.family != "num_q" and FAMILIES[self.family].summary != "geometric"

    def terms(self, values: np.ndarray) -> np.ndarray:
        """What the summary adds up."""
        geometric = FAMILIES[self.family].summary == "geometric"
        return np.log(np.maximum(values, 1e-5)) if geometric else values

    def summarise(self, values: np.ndarray) -> float:
        total = self.terms(values).cumsum()[-1].item()  # in order, to round as trec_eval does
        summary, mean = FAMILIES[self.family].summary, total / len(values)
        return total if summary == "sum" else math.exp(mean) if summary == "geometric" else mean


def parse_measures(names: str | Iterable[str]) -> list[Measure]:
    """From names such as `map`, `P` (its usual cut-offs), `P.5,10`, `P_10` or `nDCG@10`."""
    names = [names] if isinstance(names, str) else names
    return list(dict.fromkeys(measure for name in names for measure in _parse(name.strip())))


def in_printed_order(names: Iterable[str]) -> list[Measure]:
    order = list(FAMILIES)
    return sorted(parse_measures(names), key=lambda m: (order.index(m.family), m.parameter))


def _parse(name: str) -> list[Measure]:
    if name in SETS:
        return parse_measures(SETS[name])
    parts = re.fullmatch(r"(.+?)(?:[._@]([\d.,]+))?", name.lower())
    family = _NAMES.get(parts[1]) if parts else None
    if not parts or not family:
        raise ClirError(f"unknown measure {name!r}; choose from {', '.join([*FAMILIES, *SETS])}")
    if not parts[2]:
        return [Measure(family, p) for p in FAMILIES[family].parameters] or [Measure(family)]
    family = _NAMES.get(f"{family}_cut", family)
    if not FAMILIES[family].parameters:
        raise ClirError(f"the measure {family} takes no cut-off; to cut every ranking, use -M")
    levels = family == "iprec_at_recall"
    valid = r"0?\.\d\d?|0|1(\.0*)?" if levels else r"[1-9]\d{0,8}"
    if not all(re.fullmatch(valid, number) for number in parts[2].split(",")):
        wanted = "recall levels such as 0.25" if levels else "ranks from 1, as in P.5,10"
        raise ClirError(f"cannot read the measure {name!r}; give {wanted}")
    return [Measure(family, (float if levels else int)(number)) for number in parts[2].split(",")]
