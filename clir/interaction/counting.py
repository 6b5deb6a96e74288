"""Chooses the counts that help to narrow a search."""

from collections.abc import Iterable, Sequence
from itertools import islice

from clir.search.errors import BadQuery
from clir.search.fields import STANDARD
from clir.search.index import Index
from clir.search.results import Results
from clir.search.settings import Settings

OWN_FIELDS = 12  # of an index's own, the most that are counted unasked
VALUES = 30  # of a field, the most that are given
WANTED_VALUES = 1000  # the same, where the field was asked for
FEW = 10  # values, up to which a field is of use even if no two documents share one
LONG = 60  # characters of a value that is no label, but text
RECOUNTED = 4  # the most fields that are counted again without their own condition
RECOUNTED_TEXT = 200  # characters of the query in all those searches, which bounds their time


def facets(
    results: Results, index: Index, settings: Settings, wanted: Sequence[str] = ()
) -> dict[str, dict[str, int]]:
    """Counts by the standard fields, the `wanted` ones, and the index's own that hold labels.

    A field that `where` narrows is counted as if it didn't, to show what else could be chosen.
    """
    where = dict(settings.where or {})
    own = [name for name in index.fields if name not in (*STANDARD, "parent")][:OWN_FIELDS]
    counts = results.count_by(*own) if own else {}
    found = results.facets | {name: some for name, some in counts.items() if _are_labels(some)}
    text = results.translation.topic.text
    most = min(RECOUNTED, RECOUNTED_TEXT // (len(text) or 1))
    for name in [name for name in where if name != "date"][:most]:
        wider = settings.but(where={other: where[other] for other in where if other != name})
        if text or wider.where or wider.filter:
            found |= index.search(text, k=1, settings=wider, rerank=False).count_by(name)
    asked = results.count_by(*wanted) if wanted else {}
    return {
        name: dict(islice(counts.items(), WANTED_VALUES if name in asked else VALUES))
        for name, counts in (found | asked).items()
    }


def conditions(texts: Iterable[str]) -> dict[str, list[str]]:
    """Reads `FIELD=VALUE`s as the setting `where`. Values of one field are alternatives."""
    where: dict[str, list[str]] = {}
    for text in texts:
        field, _, value = map(str.strip, text.partition("="))
        if not (field and value):
            raise BadQuery(f"write {text!r} as FIELD=VALUE, such as type=pdf")
        where.setdefault(field, []).append(value)
    return where


def _are_labels(counts: dict[str, int]) -> bool:
    commonest, count = next(iter(counts.items()), ("", 0))
    return 0 < len(commonest) <= LONG and (count > 1 or len(counts) <= FEW)
