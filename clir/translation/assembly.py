"""From the user's specs to one translator: what each kind opens, and how several are joined."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from clir.languages.codes import language_code
from clir.model import Translator, UnsupportedPair
from clir.translation.acronyms import WithAcronyms
from clir.translation.classic import Concatenation
from clir.translation.combination import Combination
from clir.translation.evidence import Pruning
from clir.translation.lexicon import open_lexicon
from clir.translation.pipeline import Pipeline
from clir.translation.sources.cognates import CognateTranslator
from clir.translation.sources.table import TableTranslator, installed_dictionary
from clir.translation.sources.wordnet import WordnetTranslator
from clir.translation.spec import Spec
from clir.translation.word_by_word import Untranslated, WordTranslator

AUTO = Spec("auto")
# The trust in a user's sources, where the shipped tables have 1.
DICTIONARY = 0.4
ALIGNER = 0.6


def refusal(spec: Spec, source: str, target: str) -> UnsupportedPair | None:
    """Why a translator does not cover a pair of codes, or None if it does.

    It is asked for every query, so a glossary, a table or a command is never read for it.
    """
    try:
        if spec.has_languages and source != target:
            _Opener(source, target).open(spec)
    except UnsupportedPair as error:
        return error
    return None


def build_translator(
    given: Sequence[str | Spec | Translator | Callable[[str], str]],
    source: str,
    target: str,
    *,
    classic: bool = False,
    cutoff: float | None = None,
    top_k: int | None = None,
    mass: float | None = None,
) -> Translator:
    """One translator of all those given, or `auto` if none. See docs/reference/translation.md."""
    source, target = language_code(source), language_code(target)
    named = [Spec.parse(one) for one in given or [AUTO] if isinstance(one, str | Spec)]
    auto = [Spec("wordnet")] if classic else [AUTO, Spec("cognates")]
    specs = list({part: None for spec in named for part in (auto if spec == AUTO else [spec])})
    own: list[Any] = [one for one in given if not isinstance(one, str | Spec)]
    glossaries = [spec for spec in specs if spec.kind == "dict" and len(spec.files) == 1]
    opener = _Opener(
        source,
        target,
        classic,
        Pruning(cutoff, top_k, mass),
        pooled=not classic and sum(not spec.whole_topics for spec in specs) > 1,
        combined=not classic and len(specs) + len(own) > 1,
    )
    # Within one language no word needs translating, but a glossary or MT may reword the query.
    parts = [
        opener.open(spec)
        for spec in specs
        if spec not in glossaries and (source != target or spec.kind in ("mt", "cmd"))
    ]
    parts += [one if hasattr(one, "translate") else opener.machine(one) for one in own]
    translator = _joined(parts or [Untranslated(source, target)], target, classic)
    if AUTO in specs:
        translator = WithAcronyms(translator, reorders=source != target)
    if not glossaries:
        return translator
    from clir.translation.sources.glossary import GlossaryTranslator

    return GlossaryTranslator([spec.path for spec in glossaries], source, translator)


class _Opener(NamedTuple):
    """Opens the parts of one translator. Only what `auto` needs is imported beforehand."""

    source: str
    target: str
    classic: bool = False
    pruning: Pruning = Pruning()
    pooled: bool = False  # whether several of the parts look words up
    combined: bool = False  # whether there are several parts of any kind

    def open(self, spec: Spec) -> Translator:
        source, target, classic = self.source, self.target, self.classic
        if spec == AUTO:
            return installed_dictionary(source, target)
        if spec.kind == "none":
            return Untranslated(source, target)
        if spec.kind == "cognates":
            return CognateTranslator(source, target, classic)
        if spec.kind == "thesaurus":
            from clir.translation.sources.thesaurus import ThesaurusTranslator

            return ThesaurusTranslator(spec.path, source, target, self.pruning, classic)
        if spec.whole_topics:
            return self.machine(spec)
        if spec == Spec("wordnet"):
            lexicons = open_lexicon(source), open_lexicon(target)
            return WordnetTranslator(*lexicons, classic, self.pooled)
        from clir.translation.compiling import imported

        if spec.kind == "wordnet":
            lexicons = imported.wordnet_lexicons(spec.files, (source, target))
            return WordnetTranslator(*lexicons, classic, self.pooled)
        if spec.kind == "dict":
            side, _ = imported.dictd_table(spec.files, (source, target)).sides(source)
            return TableTranslator(side, target, DICTIONARY, classic=classic)
        side, _ = imported.aligned_table(spec.path, (source, target)).sides(source)
        return TableTranslator(
            side, target, ALIGNER, strict=True, pruning=self.pruning, classic=classic
        )

    def machine(self, given: Spec | Callable[[str], str]) -> Translator:
        from clir.translation.sources import machine

        if not isinstance(given, Spec):
            made = machine.from_function(given)
        elif given.kind == "model":
            made = machine.from_model(given.argument, self.source, self.target)
        elif given.kind == "cmd":
            made = machine.from_command(given.argument)
        else:
            made = machine.from_file(given.path, self.target)
        return machine.MachineTranslator(made, self.target, trim=self.combined)


def _joined(parts: list[Translator], target: str, classic: bool) -> Translator:
    if classic:
        return parts[0] if len(parts) == 1 else Concatenation(parts)
    by_word = [part for part in parts if isinstance(part, WordTranslator)]
    others = [part for part in parts if not isinstance(part, WordTranslator)]
    first, *rest = [Pipeline(by_word), *others] if len(by_word) > 1 else [*by_word, *others]
    return Combination([first, *rest], target) if rest else first
