"""From `-t SPEC` to a translator."""

from collections.abc import Sequence

from clir.analysis.languages import language_code
from clir.model import ClirError, Translator
from clir.translation.lexicon import open_lexicon
from clir.translation.wordnet import WordnetTranslator
from clir.translation.words import Untranslated


def build_translator(
    specs: Sequence[str | Translator],
    source: str,
    target: str,
    *,
    classic: bool = False,
    cutoff: float | None = None,
    top_k: int | None = None,
) -> Translator:
    source, target = language_code(source), language_code(target)
    spec = specs[0] if specs else "auto"
    if not isinstance(spec, str):
        return spec
    name, _, argument = spec.partition(":")
    if name == "none" or (name == "auto" and source == target):
        return Untranslated(source, target)
    if name == "thesaurus":
        from clir.translation.thesaurus import ThesaurusTranslator

        return ThesaurusTranslator(
            argument, source, target, classic=classic, cutoff=cutoff, top_k=top_k
        )
    if name in ("auto", "wordnet"):
        return WordnetTranslator(open_lexicon(source), open_lexicon(target), classic)
    raise ClirError(f"unknown translator {spec!r}")
