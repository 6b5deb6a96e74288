"""One setting at several values, scored on all topics and on those that a thesaurus covers."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np

from clir.evaluation.scoring import evaluate, judgements_of
from clir.experiments.recipe import translator_name
from clir.experiments.run import run
from clir.experiments.sweep_values import checked_values
from clir.formats.io.files import FilePath
from clir.formats.io.table_writing import write_csv
from clir.formats.trec.given import GivenQrels, GivenTopics, as_topics
from clir.formats.trec.topic_ids import match_ids
from clir.languages.codes import language_code
from clir.model import Topic
from clir.runtime.progress import progress
from clir.runtime.threads import cores, parallel_map
from clir.search.index import Index
from clir.search.settings import Settings
from clir.search.translating import Translation
from clir.storage.outputs import OutputKind, check_output
from clir.translation.evidence import Pruning
from clir.translation.lexicon import installed_languages
from clir.translation.sources.thesaurus_file import Thesaurus
from clir.translation.units import Segmenter

log = logging.getLogger("clir")

TABLE = OutputKind("a sweep by clir", rb"\w+,map,P_10,coverage,terms,")


class Scores(NamedTuple):
    """`coverage` is the share of source words that were translated; `terms` the mean a query."""

    map: float
    P_10: float
    coverage: float
    terms: float


class Point(NamedTuple):
    """One run's scores on set I and, unless it is empty, set II. A baseline has no `value`."""

    translator: str
    value: float | None
    sets: list[Scores]


class Sweep(NamedTuple):
    """`sets` are topic ids: all that are judged (I), and those that a thesaurus covers (II)."""

    setting: str
    sets: list[list[str]]
    points: list[Point]
    baselines: list[Point]

    @property
    def best(self) -> Point:
        return max(self.points, key=lambda point: point.sets[0].map)

    def table(self) -> tuple[list[str], list[list[object]]]:
        """A header and rows. The columns of set II end in _II."""
        names = [name + end for end in ("", "_II")[: len(self.sets)] for name in Scores._fields]
        rows: list[list[object]] = [
            ["" if value is None else f"{value:g}", *(x for one in sets for x in one), translator]
            for translator, value, sets in [*self.points, *self.baselines]
        ]
        return [self.setting, *names, "translator"], rows

    def write(self, path: FilePath, force: bool = False) -> None:
        check_output(path, TABLE, force=force)
        header, rows = self.table()
        cells = ([f"{x:.4f}" if isinstance(x, float) else x for x in row] for row in rows)
        write_csv(path, header, cells)


def sweep(
    index: Index,
    topics: GivenTopics,
    qrels: GivenQrels,
    setting: str,
    values: Iterable[float],
    *,
    baselines: Sequence[str] | None = None,
    **settings: Any,
) -> Sweep:
    """Run and score the topics with each value of `setting`. `settings` are those of `run`.

    `baselines` are translators to score beside it: by default none and, if installed, wordnet.
    """
    values, chosen = checked_values(setting, values), Settings().but(**settings)
    chosen.but(**{setting: values[0]})  # refuses a setting that cannot apply
    name = " + ".join(map(translator_name, chosen.translators)) or "auto"
    files = [spec.path for spec in chosen.specs if spec.kind == "thesaurus"]
    trial = _Trial(index, as_topics(topics, chosen.source), qrels)
    source = chosen.source
    if source == "auto":
        source = index.translate(trial.topics, "auto", translator="cognates")[0].source
        settings["source"] = source
    if baselines is None:
        baselines = _usual_baselines(source, index.languages)
    for spec in baselines:  # so that a mistyped one fails before the long work
        index.translate(trial.topics[:1], source, translator=spec)
    if files:
        trial.add_covered_set([Thesaurus(file, source or index.languages[0]) for file in files])

    changes: list[dict[str, Any]] = [{setting: value} for value in values]
    changes += [{"translator": spec, **Pruning()._asdict()} for spec in baselines]  # unpruned
    with progress("Sweeping", len(changes)) as advance:

        def scored(change: dict[str, Any]) -> list[Scores]:
            scores = trial.scores(settings | change)
            advance(1)
            return scores

        # Two at a time: one is translated while the other is searched, which frees the GIL.
        scores = iter(parallel_map(scored, changes, min(2, chosen.threads or cores())))
    points = [Point(name, value, next(scores)) for value in values]
    ids = [[str(trial.topics[number].id) for number in numbers] for numbers in trial.sets]
    return Sweep(setting, ids, points, [Point(spec, None, next(scores)) for spec in baselines])


class _Trial:
    """The judged topics and their sets, fixed once for every run."""

    def __init__(self, index: Index, topics: list[Topic], qrels: GivenQrels):
        judged = judgements_of(qrels, topics)
        matches = match_ids([str(topic.id) for topic in topics], judged)
        if len(matches) < len(topics):
            log.warning(f"Left out {len(topics) - len(matches):,} topics without judgements.")
        self.index, self.topics = index, [topic for topic in topics if topic.id in matches]
        self.qrels = {id: judged[match] for id, match in matches.items()}
        self.sets = [np.arange(len(self.topics))]
        self._warn_of_missing_documents()

    def add_covered_set(self, thesauri: list[Thesaurus]) -> None:
        """Set II: the topics whose content words all have an entry. Numbers need none."""
        rows = Segmenter(thesauri[0].source).units([topic.text for topic in self.topics])
        contents = [{unit.text for unit in row if not unit.text[0].isdigit()} for row in rows]
        words = list(set().union(*contents))
        known = {
            word
            for thesaurus in thesauri
            for word, entry in zip(words, thesaurus.entries(words, top_k=1), strict=True)
            if entry.translations
        }
        if covered := [n for n, content in enumerate(contents) if content and content <= known]:
            self.sets.append(np.array(covered))
        else:
            log.warning("Set II is empty: every topic has a word that the thesaurus lacks.")

    def scores(self, settings: dict[str, Any]) -> list[Scores]:
        batch = run(self.index, self.topics, **settings)
        scored = evaluate(self.qrels, batch, ["map", "P_10"])
        places = {id: place for place, id in enumerate(scored.topics)}
        order = [places[id] for id in batch]
        maps, precisions = (scored.values[name][order] for name in ("map", "P_10"))
        words, kept, terms = np.array([_sizes(r.own_translation) for r in batch.results.values()]).T
        return [
            Scores(
                float(maps[numbers].mean()),
                float(precisions[numbers].mean()),
                float((words - kept)[numbers].sum() / max(words[numbers].sum(), 1)),
                float(terms[numbers].mean()),
            )
            for numbers in self.sets
        ]

    def _warn_of_missing_documents(self) -> None:
        grades = self.qrels.values()
        relevant = sorted({id for judged in grades for id, grade in judged.items() if grade > 0})
        # Qrels write a space as %20.
        found = map(self.index.documents, (relevant, list(map(unquote, relevant))))
        absent = [id for id, *documents in zip(relevant, *found, strict=True) if not any(documents)]
        if absent:
            log.warning(
                f"The index lacks {len(absent):,} of the {len(relevant):,} relevant documents, "
                f"such as {absent[0]!r}. They count as not found, which lowers every score."
            )


def _sizes(translation: Translation) -> tuple[int, int, int]:
    """A topic's source words, how many stayed untranslated, and its target words."""
    words = kept = terms = 0
    for query in translation.queries:
        groups = query.groups
        sources = {group.span or id(group): group.translated for group in groups}
        words, kept = words + len(sources), kept + len(sources) - sum(sources.values())
        terms += sum([len(group.alternatives) for group in groups])
    return words, kept, terms


def _usual_baselines(source: str | None, targets: list[str]) -> list[str]:
    if source is None or (languages := {language_code(source), *targets}) == set(targets[:1]):
        return []
    return ["none", "wordnet"] if languages <= set(installed_languages()) else ["none"]
