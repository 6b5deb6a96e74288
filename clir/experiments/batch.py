"""A run that clir has made, by searching, reranking or fusing."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from clir.evaluation.scoring import some
from clir.experiments.recipe import Recipe, check_run_output
from clir.formats.io.files import FilePath
from clir.formats.trec.qrels_and_runs import Run, read_qrels
from clir.formats.trec.run_writer import write_run
from clir.formats.trec.topic_ids import match_ids, run_id
from clir.model import ClirError, Ranking
from clir.runtime.ragged import ranges

if TYPE_CHECKING:
    from clir.search.results import Results

LISTED = 20  # words or topics that a note names


class BatchRun(Run):
    """Each topic's ranked ids, ready for `evaluate`. `results` has its search, if there was one."""

    def __init__(
        self,
        rankings: Mapping[str, "Ranking | Results"],
        recipe: Recipe,
        results: Mapping[str, "Results"],
    ):
        ids = {topic: ranking.ids for topic, ranking in rankings.items()}
        super().__init__(ids, {topic: ranking.scores for topic, ranking in rankings.items()})
        self.recipe, self.results = recipe, results

    def write(
        self, path: FilePath, name: str = "", ids_from: FilePath | None = None, force: bool = False
    ) -> None:
        """Write a TREC run file, and its recipe beside it.

        `ids_from` is a qrels file, whose spelling of topics is used.
        """
        check_run_output(path, [ids_from, *self.recipe.inputs], force)
        spelled = {topic: self.recipe.spellings.get(topic, run_id(topic)) for topic in self}
        if ids_from:
            if not (matched := match_ids(self, read_qrels(ids_from))):
                raise ClirError("these judgements are for none of the topics", ids_from)
            spelled |= matched
        if len(set(spelled.values())) < len(spelled):
            raise ClirError("two topics have one id in a run, as C041 and 41 do. Rename one")
        name = name or self.recipe.name or Path(path).stem
        write_run(path, ((spelled[t], Ranking(self[t], self.scores[t])) for t in self), name)
        self.recipe.save(path, name, {id: other for id, other in spelled.items() if id != other})

    def to_frame(self) -> Any:
        """A pandas data frame with PyTerrier's columns, in which ranks start at 0."""
        import pandas

        sizes = np.fromiter(map(len, self.values()), int)
        columns = {"qid": np.array(list(self), object).repeat(sizes)}
        if self.results:
            texts = {topic.id: topic.text for topic in self.recipe.topics}
            columns["query"] = np.array([texts.get(t, "") for t in self], object).repeat(sizes)
        columns["docno"] = np.array([id for ids in self.values() for id in ids], object)
        columns["rank"] = ranges(0 * sizes, sizes)[1]
        columns["score"] = np.concatenate([np.empty(0), *self.scores.values()])
        return pandas.DataFrame(columns)

    def coverage(self) -> str:
        """A note on the words that stayed untranslated and the topics that found nothing."""
        translations = [results.own_translation for results in self.results.values()]
        notes = [f"Ran {len(self.results):,} topics."]
        if any(t.source and set(t.languages) != {t.source} for t in translations):
            queries = [query for translation in translations for query in translation.queries]
            groups = [group for query in queries for group in query.groups]
            kept = Counter(group.source for group in groups if not group.translated)
            share = 1 - kept.total() / max(len(groups), 1)
            notes.append(f"Coverage: {share:.1%} of {len(groups):,} words.")
            if kept:
                words = [word for word, _ in kept.most_common()]
                notes.append(f"Untranslated: {some(words, LISTED)}.")
        if empty := [topic for topic, ids in self.items() if not ids]:
            notes.append(f"Nothing found for {len(empty):,}: {some(empty, LISTED)}.")
        return " ".join(notes)

    def __repr__(self) -> str:
        return f"<a run of {len(self):,} topics and {sum(map(len, self.values())):,} documents>"
