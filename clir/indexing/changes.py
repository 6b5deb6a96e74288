"""The one plan for a change: which documents a Writer is to add, replace and remove."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, starmap

import numpy as np
from msgspec.structs import replace

from clir.engines.stores import Store
from clir.engines.writing import Held, Mode, Writer, batches
from clir.indexing.holdings import Holdings, share_kept, text_digest
from clir.indexing.ids import duplicate
from clir.indexing.intake import AUTO
from clir.indexing.languages import Detector, companion_id, is_companion
from clir.indexing.ledger import Ledger
from clir.indexing.matching import Matcher
from clir.indexing.positions import with_stored_positions
from clir.indexing.report import IndexReport
from clir.languages.codes import language_name
from clir.model import ClirError, Document
from clir.runtime.progress import progress

PLACE_FIELDS = {"folder", "parent", "type"}  # metadata that only says where a document lies


@contextmanager
def changing(
    store: Store, mode: Mode, embed: str | bool = False, threads: int = 0
) -> Iterator["Change"]:
    with store.changing(mode, threads) as writer:
        change = Change(writer, mode, _embedding_model(writer, embed))
        yield change
        writer.state = change.ledger.dump()


class Change:
    """Compares incoming documents with the stored ones, and writes what differs."""

    def __init__(self, writer: Writer, mode: Mode, model: str | None):
        self.writer, self._mode, self._model = writer, mode, model
        self.report, self.ledger = IndexReport(), Ledger.load(writer.state)
        self.holdings = Holdings(writer, self.ledger)
        self.matcher = Matcher(self.holdings)
        self.unread: Container[str] = ()  # sources in the input that were skipped as unchanged
        self.removed: set[str] = set()
        self.losses: set[str] = set()  # the sources of the removed
        self.met: Counter[str] = Counter()  # by source: the stored documents that came again
        self._known = writer.languages()

    def add(self, documents: Iterable[Document], language: str | None) -> None:
        """With no `language`, a stored text keeps its own, and new ones go as earlier ones did."""
        keeps_one = len(self._known) == 1 and not self.ledger.detects_languages
        chosen = language or (next(iter(self._known)) if keeps_one else AUTO)
        self.ledger.detects_languages |= chosen == AUTO
        documents = self._located(documents)
        if not self.holdings.is_empty:
            documents = with_stored_positions(documents, self.holdings)
        with progress("Indexing") as advance:
            for batch, stored in map(self.matcher.match, batches(documents)):
                if chosen == AUTO:
                    anew = language == AUTO and self._mode == Mode.UPDATE
                    languages = self._detected(batch, stored, anew)
                else:
                    languages = [chosen] * len(batch)
                self._write(self._differences(batch, languages, stored), chosen == AUTO)
                advance(len(batch))

    def remove(self, documents: Sequence[Document]) -> None:
        """These stored documents, and their companions in other languages."""
        files = [document.id for document in documents if document.scope and len(self._known) > 1]
        found = self.holdings.by_id(
            [companion_id(id, code) for id in files for code in self._known]
        )
        companions = [held.document for held in found.values() if is_companion(held)]
        sources = {d.id: d.source for d in (*documents, *companions) if d.id not in self.removed}
        self.writer.remove(list(sources))
        self.removed.update(sources)
        self.losses.update(sources.values())

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._known)

    def _located(self, documents: Iterable[Document]) -> Iterator[Document]:
        """With the scopes that the ledger knows their files by."""
        source, table = None, ""
        for document in documents:
            if document.id.isdigit():
                if source != document.source:
                    source = document.source
                    table = self.ledger.numbered_table(source, document.scope)
                if table and table != document.scope:
                    document = replace(document, scope=table)
            yield document

    def _detected(
        self, batch: Sequence[Document], stored: Sequence[Held | None], anew: bool
    ) -> list[str]:
        languages = [
            old.language if old and not (anew or _is_other_text(new, old)) else ""
            for new, old in zip(batch, stored, strict=True)
        ]
        unknown = [new for new, code in zip(batch, languages, strict=True) if not code]
        detected = iter(self._detector(unknown) if unknown else ())
        return [code or next(detected) for code in languages]

    def _differences(
        self, batch: Sequence[Document], languages: Sequence[str], stored: Sequence[Held | None]
    ) -> dict[str, list[Document]]:
        """What to write, by language. What that replaces is removed."""
        wanted, new, outdated = defaultdict(list), defaultdict(list), []
        for document, language, old in zip(batch, languages, stored, strict=True):
            if old is None:
                new[language].append(document)
                continue
            self.met[old.document.source] += 1
            if revised := self._revised(document, language, old):
                wanted[language].append(revised)
                outdated.append(old.document)
        for language, documents in new.items():
            self.report.count(language, documents)
            wanted[language] += documents
        self.remove(outdated)
        return wanted

    def _write(self, wanted: dict[str, list[Document]], with_companions: bool) -> None:
        if with_companions:
            mains = [(d, code) for code, documents in wanted.items() for d in documents]
            for language, companion in chain.from_iterable(
                starmap(self._detector.companions, mains)
            ):
                is_free = self.holdings.by_id([companion.id]).keys() <= self.removed
                if is_free and companion.id not in self.matcher.used:
                    self.matcher.used.add_one(companion)
                    wanted[language].append(companion)
        for language, documents in wanted.items():
            self.writer.add(language, documents, self._vectors(documents))

    def _vectors(self, documents: Sequence[Document]) -> Sequence[np.ndarray]:
        if not self._model:
            return ()
        from clir.neural.encoder import encoder_for

        return encoder_for(self._model).documents(documents)

    def _revised(self, new: Document, language: str, held: Held) -> Document | None:
        """What to store in place of `held`, or None if that is up to date."""
        old = held.document
        if new == old and language == held.language:
            self.report.unchanged += 1
            return None
        if old.source in self.unread:
            raise duplicate(new, old.source, old.line)
        new = Document.from_record(new.to_record())  # as it would come back from the index
        fields = old.metadata.keys() - PLACE_FIELDS
        is_edited = any(new.metadata.get(field) != old.metadata[field] for field in fields)
        is_edited = is_edited or _is_other_text(new, held)
        if is_edited or language != held.language:
            if self._mode != Mode.UPDATE and not (is_edited and _is_fuller_reading(new, old)):
                what = f"another version of {new.id!r}"
                what = what if is_edited else f"{new.id!r} in {language_name(held.language)}"
                message = f"the index holds {what}. To replace it, use --update"
                raise ClirError(message, new.source, new.line)
            self.report.replaced += 1
            self.report.count(language, [new])
            return new
        if not new.source:  # it was read from no file, so what is known of its file still holds
            new = replace(old, metadata=old.metadata | new.metadata)
        moved = new.source != old.source and not self.holdings.same_file(old.source, new.source)
        self.report.moved += moved
        self.report.unchanged += not moved
        return None if new == old else new


def _is_other_text(document: Document, held: Held) -> bool:
    return text_digest(document) != text_digest(held.document)


def _is_fuller_reading(new: Document, old: Document) -> bool:
    """Today's readers find more in a file than those of format 1, which stored no metadata."""
    is_of_format_1 = old.source and not (old.scope or old.line or old.metadata)
    return bool(is_of_format_1 and new.scope) and share_kept(old, new) == 1


def _embedding_model(writer: Writer, embed: str | bool) -> str | None:
    if not embed:
        return writer.embedding_model(None)
    from clir.neural.encoder import model_name
    from clir.neural.models import same_model

    model = writer.embedding_model(wanted := model_name(embed))
    if not (model and same_model(wanted, model)):
        raise ClirError("the index was not embedded with that model. Use --replace")
    return model  # an index goes on with the revision that it began with
