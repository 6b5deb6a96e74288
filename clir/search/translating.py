"""From typed text to a query for each collection: language, translators, operators, corrections."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from clir.analysis.analyzer import analyzer_for
from clir.languages.codes import language_code, language_name
from clir.model import Engine, Group, Match, Query, Topic, Translator, Vocabulary
from clir.search.corrections import corrected
from clir.search.errors import BadQuery
from clir.search.fields import Fields
from clir.search.operators import OperatorTranslator
from clir.search.settings import Settings
from clir.search.syntax import parse
from clir.translation.spec import Spec

log = logging.getLogger("clir")

KEPT_TRANSLATORS = 64


class Translation(Struct, frozen=True):
    """A topic and its query for each engine of an index. Change the queries, and search for it."""

    topic: Topic
    source: str | None
    languages: tuple[str, ...]
    queries: tuple[Query, ...]
    uncovered: frozenset[str] = frozenset()  # the languages for which every translator refused

    def query_for(self, language: str) -> Query:
        return dict(zip(self.languages, self.queries, strict=True)).get(language, Query())


class _Built(NamedTuple):
    translator: Translator
    covers: bool


class TopicTranslator:
    """Keeps translators between searches, since they are slow to open, until their files change."""

    def __init__(self) -> None:
        # With each are the settings, which keep a user's own translator and so its id alive.
        self._kept: dict[object, tuple[object, _Built, Settings]] = {}

    def translate(
        self, topics: Sequence[Topic], targets: Sequence[Engine | str], settings: Settings
    ) -> list[Translation]:
        """For each collection, or for a language where there is none to choose translations by."""
        engines = [target for target in targets if not isinstance(target, str)]
        source, fields = _source_language(topics, engines, settings), Fields(engines)
        languages, by_target = tuple(t if isinstance(t, str) else t.language for t in targets), []
        uncovered = frozenset[str]()
        for target, language in zip(targets, languages, strict=True):
            pair = source or language, language  # without a source, a query is in the target's own
            translator, covers = self._translator(pair, settings, len(targets) > 1)
            uncovered |= set() if covers else {language}
            if settings.operators:
                translator = OperatorTranslator(translator, *pair, fields)
            queries = translator.translate(topics, None if isinstance(target, str) else target)
            by_target.append(adjusted(queries, topics, language, settings, fields))
        return [
            Translation(topic, source, languages, tuple(queries), uncovered)
            for topic, *queries in zip(topics, *by_target, strict=True)
        ]

    def _translator(self, pair: tuple[str, str], settings: Settings, several: bool) -> _Built:
        names = tuple(one if isinstance(one, Spec) else id(one) for one in settings.translators)
        key = names, pair, several, settings.classic, settings.cutoff, settings.top_k, settings.mass
        versions = list(map(_version, settings.files))
        kept = self._kept.get(key)
        if not kept or kept[0] != versions:
            if len(self._kept) > KEPT_TRANSLATORS:
                self._kept = {}
            kept = self._kept[key] = versions, _build(*pair, settings, several), settings
        return kept[1]


def translate_alone(text: str, target: str, settings: Settings) -> Translation:
    """A translation where there is no collection to choose among alternatives."""
    return TopicTranslator().translate([Topic.of(text)], [language_code(target)], settings)[0]


def adjusted(
    queries: Sequence[Query],
    topics: Sequence[Topic],
    language: str,
    settings: Settings,
    fields: Fields,
) -> list[Query]:
    """The queries under the settings' corrections and filters."""
    if settings.corrections:
        queries = [
            replace(
                query,
                groups=tuple(corrected(query.groups, language, settings.corrections, topic.text)),
            )
            for query, topic in zip(queries, topics, strict=True)
        ]
    if wanted := settings.filter & fields.where(settings.where or {}):
        queries = [replace(query, filter=query.filter & wanted) for query in queries]
    for query in queries:
        if query.filter.since and query.filter.until and query.filter.since > query.filter.until:
            message = "the dates end before they start. Put the earlier one first"
            raise BadQuery(message, "dates_reversed")
    return list(queries)


class _Translated:
    """Marks a translator's words as translations, which find only their own accents."""

    def __init__(self, translator: Translator):
        self._translator = translator

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]:
        def marked(group: Group) -> Group:
            plain = group.translated and group.match is Match.TYPED
            return replace(group, match=Match.TRANSLATED) if plain else group

        queries = self._translator.translate(topics, vocabulary)
        return [Query(tuple(map(marked, query.groups)), query.filter) for query in queries]


def _version(file: Path) -> object:
    """Changes when the file is written or replaced. Its translator reports a missing one."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _build(source: str, target: str, settings: Settings, among_others: bool) -> _Built:
    """Among several languages, a translator that lacks this one is left out with a warning."""
    from clir.translation.assembly import build_translator, refusal

    given: list[Spec | Translator] = settings.translators or [Spec("auto")]
    covers = True
    if among_others and source == target:
        given = []  # they are meant for the other languages
    elif among_others:
        refusals = [isinstance(one, Spec) and refusal(one, source, target) for one in given]
        given = [one for one, refused in zip(given, refusals, strict=True) if not refused]
        covers = bool(given)
        for reason in filter(None, refusals):
            outcome = "without one translator" if covers else "for names and cognates only"
            log.warning(f"{language_name(target)} documents are searched {outcome}: {reason}")
        given += [Spec("cognates")] * any(refusals)
    limits: dict[str, Any] = {name: getattr(settings, name) for name in ("cutoff", "top_k", "mass")}
    built = build_translator(given, source, target, classic=settings.classic, **limits)
    return _Built(built if source == target else _Translated(built), covers)


def _source_language(
    topics: Sequence[Topic], engines: Sequence[Engine], settings: Settings
) -> str | None:
    if settings.source != "auto":
        return settings.source and language_code(settings.source)
    texts = [
        parse(topic.text, Fields(engines)).words if settings.operators else topic.text
        for topic in topics
    ]
    if settings.translators == [Spec("none")] or not any(map(str.isalpha, "".join(texts))):
        return None
    from clir.translation.detection import UncertainLanguage, query_language

    holders = _languages_holding(texts, engines)
    try:
        return query_language(texts, default=holders[0] if len(holders) == 1 else None)
    except UncertainLanguage:
        if not holders:
            raise
        return None  # a name, such as Boeing, needs no translation


def _languages_holding(texts: list[str], engines: Sequence[Engine]) -> list[str]:
    """The languages whose documents hold every word of these texts."""
    holders = set()
    for engine in engines:
        tokens = analyzer_for(engine.language).tokens(texts)
        if engine.frequencies([t.word for some in tokens for t in some if t.term]).all():
            holders.add(engine.language)
    return list(holders)
