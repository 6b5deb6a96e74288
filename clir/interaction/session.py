"""One person's searches. The command line, the shell and the page all ask through a Session."""

import logging
from collections.abc import Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any

from clir.interaction import counting, exporting, interpreting, presenting, suggesting
from clir.interaction.aids import Aids
from clir.interaction.answers import Answer, Interpretation, Piece
from clir.interaction.reading import Place
from clir.languages.codes import language_code
from clir.model import ClirError
from clir.search.corrections import Correction, same_word
from clir.search.index import Index
from clir.search.settings import Settings
from clir.search.translating import Translation
from clir.translation.spec import Spec

log = logging.getLogger("clir")

CLUSTERED = 30  # how many results are grouped, unless k is given
WARMING = 30  # words of the index that are searched for, to warm up


class Session:
    """An index, the settings that it is searched with, and the help that is given with reading.

    `settings` may be a dict of `Index.search`'s keywords. The methods `but` and `with_...` give
    a changed copy, so that a front end can try a change before it keeps it.
    """

    def __init__(self, index: Index, settings: Settings | Mapping[str, Any], gloss: bool = False):
        self.index, self.aids = index, Aids(gloss)
        self.settings = settings if isinstance(settings, Settings) else Settings().but(**settings)

    def but(self, **settings: Any) -> "Session":
        changed = copy(self)
        changed.settings = self.settings.but(**settings)
        return changed

    def with_translators(self, specs: Sequence[str | Spec]) -> "Session":
        """A cut-off is dropped with the last translator that takes one."""
        limited = any(Spec.parse(spec).takes_cutoff for spec in specs)
        return self.but(
            translator=specs, **{} if limited else dict.fromkeys(["cutoff", "top_k", "mass"])
        )

    def with_feedback(self, wanted: bool) -> "Session":
        """On, it is as the settings have it, unless that is off."""
        if wanted:
            usual = None if self.settings.refined else True
            return self if self.settings.uses_feedback else self.but(feedback=usual)
        unset = dict.fromkeys(["feedback_documents", "feedback_words", "feedback_weight"])
        return self.but(feedback=False, **unset)

    def with_aids(self, aids: Aids) -> "Session":
        changed = copy(self)
        changed.aids = aids
        return changed

    def with_machine(self, spec: str, reader: str | None) -> "Session":
        """Translating what is shown with `[LANG:]MACHINE`, for someone who reads `reader`."""
        own = language_code(reader) if reader and reader != "auto" else None
        foreign = [language for language in self.index.languages if language != own]
        return self.with_aids(self.aids.with_machine(spec, foreign))

    def interpret(self, query: str, explain: bool = False) -> Interpretation:
        """What `ask` would search for."""
        return self._interpretation(self._translate(query), explain)

    def ask(
        self,
        query: str,
        k: int = 10,
        offset: int = 0,
        explain: bool = False,
        cluster: bool = False,
        count: Sequence[str] = (),
    ) -> Answer:
        """The k results that follow the first `offset`. `count` names more fields to count by."""
        results = self.index.search(query, k=offset + k + 1, settings=self.settings)
        hits, translation = results[offset : offset + k], results.translation
        return Answer(
            **vars(self._interpretation(translation, explain)),
            results=presenting.found_documents(hits, results, self.aids, explain),
            more=len(results) > offset + k,
            facets=counting.facets(results, self.index, self.settings, count),
            total=results.total,  # which was counted with the facets
            note=results.note,
            reason=results.reason,
            absent=interpreting.absent_words(results.absent, translation, self.index.engines),
            clusters=presenting.clusters(hits, results) if cluster else None,
        )

    def compare(self, query: str, specs: Sequence[str], k: int) -> dict[str, Answer]:
        """The answer of each translator. A lone one is set beside the session's own."""
        sides = {spec: self.with_translators([spec]) for spec in specs or ("wordnet", "none")}
        if len(specs) < 2:
            sides = {" + ".join(map(str, self.settings.specs)) or "auto": self} | sides
        return {name: side.ask(query, k) for name, side in sides.items()}

    def read(
        self, id: str, query: str = "", limit: int | None = None, place: Place | None = None
    ) -> Piece | None:
        """A document with the query's words marked, or about `limit` characters at a place."""
        if not (found := self.index.find(id)):
            return None
        if original := self.index.original(id):
            original.close()
        translation = self._translate(query)
        return presenting.piece(
            id,
            *found,
            translation,
            self.aids,
            place=place or Place(),
            size=limit,
            original=bool(original),
        )

    def correct(self, word: str, translation: str, source: str | None, pinned: bool) -> None:
        """Pin or ban a translation, in whichever of the index's languages it is a word."""
        engines, kept = self.index.engines, list(self.settings.corrections)
        foreign = [engine for engine in engines if engine.language != source] or engines
        holders = [engine for engine in foreign if engine.frequencies([translation])[0]]
        if pinned and not holders:
            log.warning(f"No document holds {translation!r}.")
        for language in dict.fromkeys(engine.language for engine in holders or foreign):
            made = Correction(" ".join(word.split()), language, translation, pinned)
            kept = [*(old for old in kept if not old.concerns(made)), made]
        self.settings = self.settings.but(corrections=kept)

    def without_corrections(self, word: str = "") -> "Session":
        """Without those of one word, or without any."""
        corrections = self.settings.corrections
        return self.but(
            corrections=[c for c in corrections if word and not same_word(c.word, word)]
        )

    def glossary(self, language: str | None, source: str | None) -> dict[str, dict[str, float]]:
        """Each corrected word with the translations that are left, as `dict:` reads them."""
        languages = sorted({correction.language for correction in self.settings.corrections})
        if not languages:
            raise ClirError("there are no corrections. Make some with :pin or :ban")
        if len(languages) > 1 and not language:
            raise ClirError(f"a glossary has one target. Write :save FILE {'|'.join(languages)}")
        target, plain = language_code(language or languages[0]), self.but(operators=False)
        words = [c.word for c in self.settings.corrections if c.language == target]
        glossary = {}
        for word in dict.fromkeys(words):
            groups = plain.but(source=source)._translate(word).query_for(target).groups
            own = [group for group in groups if not group.source or same_word(group.source, word)]
            glossary[word] = {a: p for group in own for a, p in group.alternatives.items()}
        return glossary

    def export(self, answer: Answer, path: Path, force: bool = False) -> None:
        inputs: list[str | Path] = [*self.index.locations, *self.settings.files]
        exporting.write_spreadsheet(answer, path, inputs, force)

    def warm_up(self, thoroughly: bool = False) -> None:
        """Load now what a first query would, so that a bad setting fails at once.

        A server does so `thoroughly`, since its requests should never wait for loading.
        """
        source = None if self.settings.source == "auto" else self.settings.source
        own = str(self.index.engines[0].spellings()[:1000], "utf-8", "ignore").split()[:WARMING]
        session, first = self.but(source=source).with_aids(Aids()), "".join(own[:1])
        session.ask(f"{first} ={first}", 1)
        if thoroughly:  # the last word is there to need look-alikes and respelling
            query = " ".join([*own, "qualtrix"])
            session.with_aids(Aids(gloss=True)).ask(query, CLUSTERED, explain=True, cluster=True)
        self.aids.warm_up(self.index.languages, source and language_code(source))

    def _translate(self, query: str) -> Translation:
        return self.index.translate([query], settings=self.settings)[0]

    def _interpretation(self, translation: Translation, explain: bool) -> Interpretation:
        aids = self.aids
        wanted = explain or aids.meanings or aids.gloss
        reader = (aids.reader or translation.source) if wanted else None
        shown = interpreting.interpretation(translation, reader)
        guesses = suggesting.suggestions(translation, self.index, self.settings)
        shown.other_language, shown.suggestion = guesses
        return shown
