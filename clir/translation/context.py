"""The alternatives' last weights: by the company that they keep, and then flattened."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from clir.model import Vocabulary
from clir.runtime.ragged import bounds_of
from clir.translation.context_kernel import flattened, support
from clir.translation.fitting import MOST, NEGLIGIBLE
from clir.translation.terms import Placed

CONTEXT = 1.3  # the power of the support that an alternative has from the query's other words
NEIGHBOURS = 16  # groups; a longer query is judged in stretches, so that the work stays linear
MOST_JUDGED = 32  # groups of a query, since common words are slow to count in a large collection


def in_context(
    rows: Sequence[Sequence[Placed]], vocabulary: Vocabulary | None
) -> list[dict[str, float]]:
    """The alternatives of each unit of each row, favouring those that share passages."""
    placed = list(chain.from_iterable(rows))
    offered = [choice.alternatives for _, choice in placed]
    words, bounds = list(chain.from_iterable(offered)), bounds_of(list(map(len, offered)))
    weights = np.fromiter(chain.from_iterable(map(dict.values, offered)), np.float64, len(words))
    starts, capped = bounds.tolist(), np.zeros(len(words), np.bool_)
    if vocabulary and (stretches := list(_stretches(rows))):
        units = list(chain.from_iterable(stretches))
        judged = np.array([at for n in units for at in range(starts[n], starts[n + 1])])
        places = np.array([(n, placed[n][0].start, placed[n][0].end) for n in units])
        places = places.repeat([len(offered[n]) for n in units], axis=0)
        texts = [[word for n in stretch for word in offered[n]] for stretch in stretches]
        shared, sizes = vocabulary.cooccurrences(texts), bounds_of(list(map(len, texts)))
        logs = support(shared, sizes, places, weights[judged], len(vocabulary))
        weights[judged] *= np.exp(CONTEXT * logs)
    for start, (_, choice) in zip(starts, placed, strict=False):
        # Whatever company a look-alike keeps, it stays behind the best real translation.
        if choice.guesses and choice.listed:
            own = [word in choice.guesses for word in choice.alternatives]
            capped[start : start + len(own)] = own
    kept, chosen, final = flattened(bounds, weights, capped, MOST, NEGLIGIBLE)
    pairs = zip(map(words.__getitem__, chosen.tolist()), final.tolist(), strict=True)
    return [dict(islice(pairs, size)) for size in kept.tolist()]


def _stretches(rows: Sequence[Sequence[Placed]]) -> Iterator[list[int]]:
    """The units that are judged together, by their numbers. A repeat is not judged again."""
    start = 0
    for row in rows:
        firsts: dict[int, int] = {}
        for number, (_, choice) in enumerate(row, start):
            firsts.setdefault(id(choice), number)
        judged, start = list(firsts.values())[:MOST_JUDGED], start + len(row)
        for at in range(0, len(judged) - 1, NEIGHBOURS):
            yield judged[at : at + NEIGHBOURS]
