"""Where the target language writes two words as one: "rain forest" must find Regenwald."""

from itertools import islice, product

from msgspec.structs import replace

from clir.languages.folding import lower
from clir.model import Query, Vocabulary

MOST_TRIED, REACH = 3, 2  # of a group's alternatives, and of the groups that follow it
SHORTEST_PART = 3


def with_compounds(queries: list[Query], vocabulary: Vocabulary) -> list[Query]:
    """Add to neighbouring groups those compounds of their alternatives that the collection has."""
    candidates = [_candidates(query) for query in queries]
    words = list({word: None for some in candidates for word, _, _ in some})
    counts = vocabulary.frequencies(words).tolist()
    present = {word for word, count in zip(words, counts, strict=True) if count}
    extended = []
    for query, some in zip(queries, candidates, strict=True):
        groups = list(query.groups)
        for word, pair, p in [one for one in some if one[0] in present]:
            for number in pair:
                found = {word: p} | groups[number].alternatives
                ranked = dict(sorted(found.items(), key=lambda item: -item[1]))
                groups[number] = replace(groups[number], alternatives=ranked)
        extended.append(replace(query, groups=tuple(groups)))
    return extended


def _candidates(query: Query) -> list[tuple[str, tuple[int, int], float]]:
    """Each possible compound, in either order, with the two groups that make it and its p."""
    parts = [
        [
            (lower(word), p)
            for word, p in islice(group.alternatives.items(), MOST_TRIED)
            if word.isalpha() and len(word) >= SHORTEST_PART
        ]
        for group in query.groups
    ]
    return [
        (modifier + link + head, (one, other), max(p, q))
        for one in range(len(parts))
        for other in range(max(one - REACH, 0), min(one + REACH + 1, len(parts)))
        if other != one
        for (modifier, p), (head, q) in product(parts[one], parts[other])
        for link in ("", "s", "n" if modifier.endswith("e") else "en")
    ]
