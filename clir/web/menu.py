"""What the server was started with, and so what requests may choose from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from clir.interaction.aids import Aids
from clir.interaction.counting import conditions
from clir.interaction.session import Session
from clir.languages.codes import language_code, language_name
from clir.languages.profile import profiled_languages
from clir.model import Filter, UnsupportedPair
from clir.search.corrections import Correction
from clir.search.errors import BadQuery
from clir.search.fields import Fields, period
from clir.translation.meanings import translatable_languages
from clir.translation.spec import Spec
from clir.web.requests import (
    MAX_K,
    MAX_OFFSET,
    MAX_QUERY,
    MachineRequest,
    QueryRequest,
    SearchRequest,
)

QUICK_DOCUMENTS = 500_000  # with more, the kernels take most of the time, and they share the cores
QUICK_QUERY = 200  # characters


@dataclass
class Info:
    """`sources` are the languages that a query may be in, with their English names.

    `mt_languages` are those of the documents that the server can translate. `gloss` and the
    settings after it are the server's own, from which a request may depart.
    """

    documents: int
    languages: list[str]
    source: str
    sources: dict[str, str]
    translators: list[str]
    gloss: bool
    mt: bool
    mt_languages: list[str]
    feedback: bool
    passages: bool
    sort: str
    max_query: int = MAX_QUERY
    max_k: int = MAX_K
    max_offset: int = MAX_OFFSET


class Menu:
    """Requests choose translators by name, and never see a path or a command."""

    def __init__(self, session: Session):
        self._session, specs = session, session.settings.specs or [Spec("auto")]
        named, uses = {}, Counter[str]()
        for spec in specs:
            uses[spec.kind] += 1
            named[spec.kind + (str(uses[spec.kind]) if uses[spec.kind] > 1 else "")] = [spec]
        self._translators = {"-".join(named): specs} | named
        source = session.settings.source or "auto"
        self._source = source if source == "auto" else language_code(source)
        # What `--where` rules out, no request may bring back.
        self._bounds = session.settings.filter & Fields(session.index.engines).where(
            session.settings.where or {}
        )
        self._fixed_source = source != "auto" and not all(spec.any_pair for spec in specs)
        index = session.index
        waits = session.settings.rerank or any(spec.whole_topics for spec in specs)
        waits = waits or any(engine.vectors for engine in index.engines)
        remote = any("://" in place for place in index.locations)
        self._quick = not (waits or remote) and len(index) <= QUICK_DOCUMENTS

    def is_quick(self, request: SearchRequest) -> bool:
        """Whether it takes milliseconds, and waits for no model, program or server."""
        small = len(request.q) <= QUICK_QUERY and request.k + request.offset <= MAX_K
        return self._quick and small and not (request.mt or request.cluster)

    def info(self) -> Info:
        index, settings, aids = self._session.index, self._session.settings, self._session.aids
        others = () if self._fixed_source else (*translatable_languages(), *index.languages)
        return Info(
            documents=index.search("", k=1, filter=self._bounds).total
            if self._bounds
            else len(index),
            languages=index.languages,
            source=self._source,
            sources={
                c: language_name(c) for c in sorted({self._source, *others} - {"auto", "und"})
            },
            translators=list(self._translators),
            gloss=aids.gloss and not aids.machines,
            mt=bool(aids.machines),
            mt_languages=list(filter(aids.machine_for, index.languages)),
            feedback=settings.uses_feedback,
            passages=settings.passages,
            sort=settings.sort,
        )

    def session(self, request: QueryRequest) -> Session:
        default = next(iter(self._translators))
        if not (specs := self._translators.get(request.translator or default)):
            raise BadQuery(f"unknown translator. Use one of: {', '.join(self._translators)}")
        source = request.source or self._source
        if source != self._source and self._fixed_source:
            message = f"this server's translators read only {self._source!r}"
            raise BadQuery(message, "unknown_language", text=source)
        since = period(request.since)[0] if request.since else None
        until = period(request.until)[1] if request.until else None
        changes = request.model_dump(include={"sort", "passages"}, exclude_none=True)
        aids = replace(
            self.aids(request.reader or source),
            gloss=request.gloss or request.mt,
            meanings=request.meanings,
            reader=_language(request.reader) if request.reader else None,
        )
        session = self._session.with_translators(specs)
        if request.feedback is not None:
            session = session.with_feedback(request.feedback)
        return session.with_aids(aids if request.mt else replace(aids, machines={})).but(
            source=source if source == "auto" else _language(source),
            corrections=[*_corrections(request.pin, True), *_corrections(request.ban, False)],
            filter=self._bounds & Filter(since, until),
            where=conditions(request.where),
            **changes,
        )

    def aids(self, reader: str) -> Aids:
        """An MT command writes the language that was named at start-up, and no other."""
        aids = self._session.aids
        return aids if self._source in (reader, "auto") or reader == "auto" else aids.only_models()

    def translate(self, request: MachineRequest) -> list[str]:
        reader = request.reader or self._source
        try:
            pair = _language(request.language), _language(reader)
            if request.language not in self._session.index.languages:
                raise UnsupportedPair("no document is in that language")
            return self.aids(reader).translate(request.text, *pair)
        except UnsupportedPair:
            raise BadQuery("this server has no machine for that pair", "no_machine") from None

    def admits(self, id: str) -> bool:
        """Whether a document, if there is one, is within the server's own filter."""
        index = self._session.index
        if not self._bounds or not (found := index.find(id)):
            return True
        alone = self._bounds & Filter(ids=frozenset([found[1].id]))
        return id in index.search("", k=len(index.engines), filter=alone).ids


def _language(code: str) -> str:
    if code not in profiled_languages():
        message = f"unknown language {code!r}. Use a code such as es"
        raise BadQuery(message, "unknown_language", text=code)
    return code


def _corrections(texts: list[str], pinned: bool) -> Iterator[Correction]:
    """Reads `LANGUAGE:WORD=TRANSLATION`."""
    for text in texts:
        language, _, rest = text.partition(":")
        word, _, translation = rest.partition("=")
        yield Correction(word, language, translation, pinned)
