"""Turns what a user gives to be indexed into documents, languages and vectors."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Any

import numpy as np

from clir.analysis.languages import language_code, language_name
from clir.engines.loading import IndexReport, Intake
from clir.model import ClirError, Document

Documents = str | PathLike[str] | Iterable[Any]


def as_documents(given: Documents) -> Iterator[Document]:
    """From paths, Documents, (id, text) pairs, dicts, or the rows of a data frame."""
    from clir.formats.documents import read_documents

    if isinstance(given, str | PathLike):
        given = [given]
    elif hasattr(given, "iterrows"):
        given = given.to_dict("records")
    for item in given:
        if isinstance(item, Document):
            yield item
        elif isinstance(item, str | PathLike):
            yield from read_documents(item)
        else:
            raise ClirError("a document must be a Document, a dict, an (id, text) pair or a path")


def intake_for(language: str, embed: str | bool, threads: int) -> Intake:
    if language == "auto":
        from clir.analysis.identification import document_languages as languages
    else:
        code = language_code(language)

        def languages(documents: Sequence[Document]) -> list[str]:
            return [code] * len(documents)

    model = None
    if embed:
        from clir.search.encoder import model_name

        model = model_name(embed)
    return Intake(languages, _embed, model, threads)


def _embed(model: str, documents: Sequence[Document]) -> list[np.ndarray]:
    from clir.search.encoder import encoder_for

    return encoder_for(model).documents(documents)


def announce(report: IndexReport) -> None:
    counts = report.languages.most_common()
    details = [f"{count:,} in {language_name(code)}" for code, count in counts]
    extras = {"empty": report.empty, "replacing older versions": report.replaced}
    details += [f"{count:,} {what}" for what, count in extras.items() if count]
    message = f"Indexed {report.languages.total():,} documents"
    message += f" ({', '.join(details)})." if details else "."
    message += f" Skipped {report.unchanged:,} unchanged." if report.unchanged else ""
    logging.getLogger("clir").info(message)
