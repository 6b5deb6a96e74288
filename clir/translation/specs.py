"""From `-t SPEC` to a translator."""

from collections.abc import Sequence
from pathlib import Path

from clir.analysis.languages import language_code
from clir.model import ClirError, Translator
from clir.translation.blend import Blend
from clir.translation.combination import Combination, Concatenation
from clir.translation.lexicon import open_lexicon
from clir.translation.lookalikes import CognateTranslator
from clir.translation.wordnet import WordnetTranslator
from clir.translation.words import Untranslated, WordTranslator

FORMS = (
    "auto", "none", "mt:FILE", "cmd:COMMAND", "wordnet", "wordnet:PATH", "dict:FILE", "cognates",
    "thesaurus:FILE",
)  # fmt: skip


def build_translator(
    specs: Sequence[str | Translator],
    source: str,
    target: str,
    *,
    classic: bool = False,
    cutoff: float | None = None,
    top_k: int | None = None,
) -> Translator:
    """One translator of all the specs (see docs/translation.md), or `auto` if there are none."""
    source, target = language_code(source), language_code(target)
    named = _expanded([spec for spec in specs or ["auto"] if isinstance(spec, str)], classic)
    if source == target:  # no word needs translating, but a glossary or MT may reword the query
        named = [(name, argument) for name, argument in named if name in ("dict", "mt", "cmd")]
    parts: list[Translator] = []
    glossary: dict[str, dict[str, float]] = {}
    for name, argument in named:
        if name == "thesaurus":
            from clir.translation.thesaurus import ThesaurusTranslator

            path = Path(argument).expanduser()
            parts.append(
                ThesaurusTranslator(
                    path, source, target, classic=classic, cutoff=cutoff, top_k=top_k
                )
            )
        elif name in ("mt", "cmd"):
            from clir.translation.machine import CommandTranslator, FileTranslator

            kind = FileTranslator if name == "mt" else CommandTranslator
            parts.append(kind(argument, target, trim=len(named) > 1 and not classic))
        elif name == "dict":
            from clir.formats.dictd import dictd_files
            from clir.formats.glossary import read_glossary

            path = Path(argument).expanduser()
            if not (files := dictd_files(path)):
                glossary |= read_glossary(path)
            elif source != target:
                from clir.translation.compiling.imported import dictd_lexicons

                parts.append(WordnetTranslator(*dictd_lexicons(files, (source, target)), classic))
        else:
            parts.append(
                _word_translator(name, argument, (source, target), classic, len(named) > 1)
            )
    parts += [spec for spec in specs if not isinstance(spec, str)]
    translator = _combined(parts or [Untranslated(source, target)], target, classic)
    if glossary:
        from clir.translation.glossary import GlossaryTranslator

        return GlossaryTranslator(glossary, source, translator)
    return translator


def _expanded(specs: Sequence[str], classic: bool) -> list[tuple[str, str]]:
    """The distinct names and arguments, with `auto` spelled out."""
    named = []
    for spec in specs:
        name, colon, argument = spec.partition(":")
        forms = [form for form in FORMS if form.partition(":")[0] == name]
        if not forms:
            raise ClirError(f"unknown translator {spec!r}. Use one of: {', '.join(FORMS)}")
        if (colon and not argument.strip()) or all((":" in form) != bool(colon) for form in forms):
            raise ClirError(f"write the translator {spec!r} as {' or '.join(forms)}")
        if name == "auto":
            named += [("wordnet", "")] if classic else [("wordnet", ""), ("cognates", "")]
        else:
            named.append((name, argument))
    return list(dict.fromkeys(named))


def _word_translator(
    name: str, place: str, languages: tuple[str, str], classic: bool, guess: bool
) -> Translator:
    if name == "none":
        return Untranslated(*languages)
    if name == "cognates":
        return CognateTranslator(*languages, classic)
    if place:
        from clir.translation.compiling.imported import wordnet_lexicons

        return WordnetTranslator(*wordnet_lexicons(place, languages), classic, guess)
    return WordnetTranslator(open_lexicon(languages[0]), open_lexicon(languages[1]), classic, guess)


def _combined(parts: list[Translator], target: str, classic: bool) -> Translator:
    if classic:
        return parts[0] if len(parts) == 1 else Concatenation(parts)
    by_word = [part for part in parts if isinstance(part, WordTranslator)]
    others = [part for part in parts if not isinstance(part, WordTranslator)]
    # Cognates are guesses, of use only when they are weighed against the collection.
    blend = len(by_word) > 1 or any(isinstance(part, CognateTranslator) for part in by_word)
    first, *rest = [Blend(by_word), *others] if blend else [*by_word, *others]
    return Combination([first, *rest], target) if rest else first
