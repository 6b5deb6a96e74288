"""A user's glossary, which has the last word on the words that it lists."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from clir.analysis.analyzer import analyzer_for
from clir.formats.dictionaries.glossary import PUNCTUATION, read_glossary
from clir.languages.folding import lower, plain
from clir.model import Group, Query, Topic, Translator, Vocabulary
from clir.translation.evidence import Evidence, shares
from clir.translation.headwords import Headwords
from clir.translation.keys import keys_of
from clir.translation.meanings import wordnet_lemmas
from clir.translation.table import own_side
from clir.translation.units import Segmenter
from clir.translation.word_by_word import WordTranslator


class _ListedKeys(WordTranslator):
    """Only tells the segmenter which phrases the glossary has."""

    def __init__(self, language: str, keys: list[str]):
        super().__init__(language, language)
        self._keys = keys

    def headwords(self) -> list[Sequence[str]]:
        return [self._keys]


class GlossaryTranslator:
    """Leaves the other words to `rest`. An entry whose weights are all 0 is not searched for."""

    def __init__(self, files: Sequence[Path], source: str, rest: Translator):
        entries = {word: entry for file in files for word, entry in read_glossary(file).items()}
        self._rest, self._source = rest, source
        self._stop_words = analyzer_for(source).stop_words
        side = own_side(source)
        self._table = side and Headwords(side)
        self._entries: dict[str, dict[str, Evidence]] = defaultdict(dict)  # by key, then headword
        keys = keys_of([word.strip(PUNCTUATION) for word in entries], source)
        for (word, entry), key in zip(entries.items(), keys, strict=True):
            self._entries[key].setdefault(lower(word).strip(PUNCTUATION), {}).update(entry)
        self._segmenter = Segmenter(source, [_ListedKeys(source, sorted(self._entries))])

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]:
        rows = self._segmenter.units([topic.text for topic in topics], stop_words=True)
        words = list({unit.text: None for row in rows for unit in row})
        found = dict(zip(words, map(self._entry, words, keys_of(words, self._source)), strict=True))
        queries = []
        for row, query in zip(rows, self._rest.translate(topics, vocabulary), strict=True):
            groups, covered = [], set[int]()
            for unit in row:  # a phrase comes before its words
                if (entry := found[unit.text]) is not None and unit.start not in covered:
                    span = unit.start, unit.end
                    covered.update(range(*span))
                    groups.append(Group(shares(entry), source=unit.text, span=span))
            groups += [g for g in query.groups if not g.span or covered.isdisjoint(range(*g.span))]
            groups.sort(key=lambda group: (group.span is None, group.span))
            queries.append(replace(query, groups=tuple(g for g in groups if g.alternatives)))
        return queries

    def _entry(self, word: str, key: str) -> Evidence | None:
        """The word's own entry, or its lemma's. Sharing a stem will do only for an unknown word."""
        filed = self._entries.get(key, {})
        if lower(word) in filed:
            return filed[lower(word)]
        if lower(word) in self._stop_words:
            return None
        lemmas = [] if " " in key else self._lemmas(word)
        if not lemmas:
            return next(iter(filed.values()), None)
        for lemma, lemma_key in zip(lemmas, keys_of(lemmas, self._source), strict=True):
            for headword, entry in (filed | self._entries.get(lemma_key, {})).items():
                if plain(headword) in (plain(word), plain(lemma)):
                    return entry
        inflected = (h for h in filed if plain(h) not in map(plain, self._lemmas(h)))
        return filed.get(next(inflected, ""))

    def _lemmas(self, word: str) -> list[str]:
        if self._table:
            return self._table.lemmas([word])[0]
        return list(filter(None, wordnet_lemmas([word], self._source)))
