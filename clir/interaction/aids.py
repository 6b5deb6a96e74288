"""The help that someone gets with foreign texts: words' meanings, or a machine's translation."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from clir.interaction.answers import Gloss
from clir.interaction.glossing import word_by_word
from clir.languages.codes import language_code, language_name
from clir.model import ClirError, UnsupportedPair
from clir.search.translating import Translation

log = logging.getLogger("clir")

ANY = "*"  # stands for every language, where a model is chosen for each pair
_MODEL = re.compile(r"model(?::(.+))?")


@dataclass(frozen=True)
class Aids:
    """With `gloss`, a foreign text is translated by its language's machine, or else word by word.

    `machines` are commands or `model[:NAME]`. With `meanings`, the query's translations are given
    back too. All is in the language of the `reader`, which by default is the query's.
    """

    gloss: bool = False
    machines: dict[str, str] = field(default_factory=dict)
    meanings: bool = False
    reader: str | None = None

    def with_machine(self, spec: str, foreign: Sequence[str]) -> "Aids":
        """Reads `[LANG:]MACHINE`. `foreign` are the languages that the reader needs help with."""
        if named := re.fullmatch(r"(?!cmd:)([a-zA-Z]{2,3}):(?![\\/])(.+)", spec):
            foreign, spec = [language_code(named[1])], named[2]
        elif _MODEL.fullmatch(spec):
            foreign = [ANY]
        if len(foreign) > 1:
            raise ClirError(
                "the documents are in several languages. "
                f"Say which the command reads, as in: '{foreign[0]}:{spec}'"
            )
        return replace(self, gloss=True, machines=self.machines | dict.fromkeys(foreign, spec))

    def machine_for(self, language: str) -> str | None:
        return self.machines.get(language) or self.machines.get(ANY)

    def only_models(self) -> "Aids":
        """For another reader than was planned for: a command writes one language only."""
        models = {code: spec for code, spec in self.machines.items() if _MODEL.fullmatch(spec)}
        return replace(self, machines=models)

    def translate(self, texts: Sequence[str], language: str, reader: str) -> list[str]:
        """Each text by machine, on one line."""
        if not (machine := self.machine_for(language)):
            raise UnsupportedPair(f"no machine translates {language_name(language)}")
        if model := _MODEL.fullmatch(machine):
            from clir.neural.translator import translator_for

            return translator_for(model[1] or "", language, reader).translate(texts)
        from clir.translation.sources.command import run_command

        return run_command(machine.removeprefix("cmd:"), texts)

    def warm_up(self, languages: Sequence[str], reader: str | None) -> None:
        """Starts every command, and a model for some language, so that a bad one fails at once."""
        for language, machine in self.machines.items():
            if not _MODEL.fullmatch(machine):
                self.translate(["1"], language, reader or "")
            elif reader:
                foreign = [one for one in languages if language in (one, ANY) and one != reader]
                self._start_a_model(foreign, reader)

    def _start_a_model(self, languages: Sequence[str], reader: str) -> None:
        """For the first of the languages that has one. It is an error if none has."""
        refusals = []
        for language in languages:
            try:
                self.translate(["1"], language, reader)
                return
            except UnsupportedPair as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]

    def glosses(
        self, texts: list[str], language: str, translation: Translation
    ) -> Sequence[Gloss | None]:
        reader, name = self.reader or translation.source, language_name(language)
        if not self.gloss or not reader or reader == language:
            return [None] * len(texts)
        try:
            if self.machine_for(language):
                return [Gloss(text, [], True) for text in self.translate(texts, language, reader)]
        except UnsupportedPair as missing:
            log.warning(f"{name} documents are not translated: {missing}")
        try:
            asked = translation.query_for(language).groups if reader == translation.source else ()
            return word_by_word(texts, language, reader, asked)
        except UnsupportedPair as missing:
            log.warning(f"{name} documents are not glossed: {missing}")
            return [None] * len(texts)
