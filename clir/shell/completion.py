"""What Tab offers: commands, their arguments, file names, and words of the query's language."""

import re
from collections.abc import Iterable, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from clir.interaction.suggesting import completions
from clir.model import ClirError
from clir.shell.parsing import ALIASES, COMMANDS
from clir.shell.state import Shell
from clir.translation.meanings import translatable_languages
from clir.translation.spec import FORMS

SPECS = [re.sub(":.*", ":", form) for form in FORMS if not form.startswith("mt:")]


class ShellCompleter(Completer):
    def __init__(self, shell: Shell):
        self._shell = shell

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        *before, word = re.split(r"\s+", document.text_before_cursor.lstrip())
        name = before[0].removeprefix(":") if before else ""
        name = ALIASES.get(name, name)
        if not document.text.lstrip().startswith(":"):
            return self._query_words(re.split(r"\W", word)[-1])
        path = re.sub("^(dict|table|thesaurus|wordnet):", "", word)
        if name in ("save", "export") or path != word:
            return PathCompleter(expanduser=True).get_completions(Document(path), event)
        choices = self._arguments(name, before[1:]) if before else [f":{c}" for c in COMMANDS]
        quoted = (f'"{choice}"' if " " in choice else choice for choice in dict.fromkeys(choices))
        return [Completion(c, -len(word)) for c in quoted if c.lstrip('"').startswith(word)]

    def _query_words(self, prefix: str) -> list[Completion]:
        shell = self._shell
        try:
            words = completions(prefix, shell.source, shell.session.index.engines) if prefix else []
        except ClirError:  # the query itself will say what is wrong
            words = []
        return [Completion(word, -len(prefix)) for word in words]

    def _arguments(self, name: str, given: list[str]) -> Sequence[str]:
        groups = self._shell.answer.groups if self._shell.answer else []
        if name in ("pin", "ban") and given:
            own = [group for group in groups if group.label == given[0]]
            return [word for group in own for word in [*group.alternatives, *group.off]]
        if name in ("pin", "ban", "reset"):
            return [group.label for group in groups]
        if name == "where":
            facets = self._shell.answer.facets if self._shell.answer else {}
            return [f"{field}={value}" for field, counts in facets.items() for value in counts]
        return {
            "count": self._shell.session.index.fields,
            "sort": ["relevance", "newest", "oldest"],
            "match": ["next", "previous"],
            "mt": ["model", "off"],
            "translator": SPECS,
            "compare": SPECS,
            "from": [*translatable_languages(), "auto"],
            **dict.fromkeys(["gloss", "passages", "feedback"], ("on", "off")),
        }.get(name, [])
