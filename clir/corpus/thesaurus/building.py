"""From two collections to a thesaurus file."""

import logging
from collections.abc import Iterable, Mapping
from itertools import count
from os import PathLike
from typing import Any, cast

import numpy as np
from scipy import sparse

from clir.corpus.alignment.aligner import Aligner
from clir.corpus.alignment.classic import without_chains
from clir.corpus.alignment.options import AlignOptions
from clir.corpus.association import associations
from clir.corpus.collection import UNGROUPED, Documents
from clir.corpus.thesaurus.classic import classic_halves
from clir.corpus.thesaurus.contexts import translations_by_context
from clir.corpus.thesaurus.entries import Forms, estimated_half
from clir.corpus.thesaurus.pairing import pairs_within
from clir.corpus.thesaurus.sentences import Matches, given_sentences, matching_sentences
from clir.corpus.thesaurus.word_links import linked_words
from clir.formats.io.files import FilePath
from clir.formats.trec.groups import read_groups
from clir.formats.trec.parallel import read_parallel
from clir.languages.codes import language_name
from clir.model import ClirError, Document
from clir.storage.outputs import check_output
from clir.translation.sources.thesaurus_file import THESAURUS, Half, Thesaurus, write_thesaurus

ParallelText = Mapping[str, FilePath | Iterable[str]]  # by language

log = logging.getLogger("clir")

PARALLEL = 0.75  # with this share of the text in matching sentences, contexts add nothing
SEED_WEIGHT = 0.3  # of a cognate or a dictionary's entry that the corpus has yet to confirm
_TOO_LITTLE = (
    "the aligned documents are too few or too unlike to learn any translation from. "
    "Add documents that cover the same events in both languages"
)


def build_thesaurus(
    documents: Documents | ParallelText,
    path: FilePath,
    alignment: FilePath | Mapping[str, str] | None = None,
    *,
    parallel: bool = False,
    force: bool = False,
    **options: Any,
) -> Thesaurus:
    """Learn both directions from two languages' documents, and write them to `path`.

    `alignment` gives each document's group, or names a file that does. Without it, the documents
    are aligned first. With `parallel`, each language has a file or its sentences, in step with
    the other's. `options` are those of AlignOptions.
    """
    check_output(path, THESAURUS, force=force)
    chosen, file = AlignOptions(**options), None
    if parallel and (alignment is not None or chosen != AlignOptions(translator=chosen.translator)):
        raise ClirError(
            "parallel text is aligned already. Of the options for aligning, keep only -t"
        )
    if alignment is not None and not isinstance(alignment, Mapping):
        file, alignment = alignment, read_groups(alignment)
    aligner = Aligner(_as_documents(documents) if parallel else cast(Documents, documents), chosen)
    if parallel:
        matches = given_sentences(aligner.texts)
        log.info(f"Read {len(aligner.texts[0]):,} pairs of sentences.")
        halves = _estimated(aligner, matches, SEED_WEIGHT * aligner.seeds)
    else:
        labels = aligner.align() if alignment is None else _given_labels(aligner, alignment, file)
        if chosen.classic:
            halves = classic_halves(aligner.corpus, labels)
        else:
            halves = _halves(aligner, labels)
    if not all(len(half.weights) for half in halves):
        raise ClirError(_TOO_LITTLE)
    write_thesaurus(path, halves, chosen.classic)
    sizes = [f"{half.size:,} {language_name(half.language)}" for half in halves]
    log.info(f"Learned translations of {' and '.join(sizes)} terms.")
    return Thesaurus(path)


def _as_documents(text: Mapping[str, Any]) -> Documents:
    """The pairs of sentences, but for those that were left untranslated."""
    if all(isinstance(side, str | PathLike) for side in text.values()):
        text = read_parallel({language: [path] for language, path in text.items()})
    sides = [[getattr(one, "content", one) for one in side] for side in text.values()]
    if len(sides) != 2 or len(sides[0]) != len(sides[1]):
        raise ClirError("parallel text needs two languages, with as many sentences each")
    if not (pairs := [(a, b) for a, b in zip(*sides, strict=True) if a.strip() != b.strip()]):
        raise ClirError("no sentence differs between the two languages. Check each LANG:FILE")
    numbered = [map(Document, map(str, count()), side) for side in zip(*pairs, strict=True)]
    return dict(zip(text, numbered, strict=True))


def _given_labels(aligner: Aligner, groups: Mapping[str, str], file: FilePath | None) -> np.ndarray:
    labels = aligner.corpus.multilingual(aligner.corpus.labels(groups, file))
    if labels.max() == UNGROUPED:
        raise ClirError("no group holds documents of both languages. Try clir align", file)
    if aligner.options.classic:
        return without_chains(aligner.corpus, labels, aligner.options)
    return labels


def _halves(aligner: Aligner, labels: np.ndarray) -> list[Half]:
    """Ever finer evidence: paired documents, their matching sentences, their linked words."""
    texts = aligner.texts
    counts = aligner.corpus.collections[0].counts, aligner.corpus.collections[1].counts
    pairs = pairs_within(aligner.corpus.split(labels), counts, aligner.seeds)
    related = associations(counts, pairs)
    matches = matching_sentences(texts, pairs, aligner.seeds + related)
    spans = matches.spans[0]
    log.info(f"Found {len(spans):,} matching sentences in {pairs.size:,} pairs of documents.")
    if not len(spans) and not related.nnz:
        raise ClirError(_TOO_LITTLE)
    prior = SEED_WEIGHT * aligner.seeds
    if np.diff(spans).sum() < PARALLEL * len(texts[0].tokens):
        prior += translations_by_context(texts, aligner.seeds, related)
    return _estimated(aligner, matches, prior)


def _estimated(aligner: Aligner, matches: Matches, prior: sparse.csr_array) -> list[Half]:
    texts, (spans, weights) = aligner.texts, matches
    links = linked_words(texts, matches, aligner.seeds + prior)
    first, second = map(Forms, texts)
    seen = first.counts(spans[0], weights), second.counts(spans[1], weights)
    return [
        estimated_half(first, second, links, seen[0], prior),
        estimated_half(second, first, links.swapped(), seen[1], prior.T.tocsr()),
    ]
