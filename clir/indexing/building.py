"""Building an index, adding to it and deleting from it."""

import logging
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from clir.engines.stores import Store
from clir.engines.writing import Mode
from clir.indexing.intake import (
    Documents,
    StopWords,
    as_documents,
    as_paths,
    as_stop_lists,
    checked_language,
)
from clir.indexing.ledger import Ledger
from clir.indexing.report import IndexReport
from clir.model import ClirError, Document


def index_documents(
    store: Store,
    documents: Documents,
    language: str | None,
    mode: Mode,
    embed: str | bool = False,
    threads: int = 0,
    stop_words: StopWords | None = None,
    detects: bool = False,
) -> IndexReport:
    """`language` may be "auto". Without one, a path that the index knows keeps its language.

    Other documents then go as the index was built or, if it is new or `detects`, are detected.
    """
    from clir.indexing.changes import changing  # a search never needs the writing side
    from clir.indexing.files import index_files
    from clir.indexing.survey import Survey, may_lack_some

    language = checked_language(language)
    stop_lists, given = as_stop_lists(stop_words, language), as_paths(documents)
    with changing(store, mode, embed, threads) as change:
        ledger, is_new = change.ledger, change.holdings.is_empty
        ledger.detects_languages |= detects
        for code, words in stop_lists.items():
            change.writer.use_stop_words(code, words)
        if given:
            survey = Survey(ledger, store.location)
            roots = survey.follow(given.paths, language, given.options, is_new)
            survey.look(roots, may_lack_some)
            index_files(change, survey)
        else:
            change.add(_with_sources(as_documents(documents), ledger), language)
            ledger.note_losses(change.losses)
        if not (change.matcher.used or change.report.unchanged):
            raise ClirError("the input holds no documents, so no index was written")
    logging.getLogger("clir").info("%s", change.report)
    return change.report


def delete_documents(store: Store, ids: Iterable[str]) -> int:
    """Delete all of these documents, with their parts, or, if one is missing, none."""
    from clir.indexing.changes import changing
    from clir.indexing.parts import Parts

    store.state()  # a missing index is an error, and is not created
    wanted = list(dict.fromkeys(ids))
    with changing(store, Mode.UPDATE) as change:
        parts = Parts(change.holdings, change.ledger)
        for some, found in change.holdings.in_chunks(wanted):
            if missing := [id for id in some if id not in found]:
                raise ClirError(f"no document has the id {missing[0]!r}, so nothing was deleted")
            change.remove(documents := [held.document for held in found.values()])
            parts.look_for(documents)
        others = 0
        for documents in parts.found(unless=change.removed):
            change.remove(documents)
            others += len(documents)
        change.ledger.note_losses(change.losses)
    if others:
        logging.getLogger("clir").info(f"Also deleted {others:,} attachments and other parts.")
    return len(wanted)


def _with_sources(documents: Iterable[Document], ledger: Ledger) -> Iterator[Document]:
    for given, some in groupby(documents, attrgetter("source")):
        source = ledger.as_source(given) if given else given
        for document in some:
            yield document if source == given else replace(document, source=source)
