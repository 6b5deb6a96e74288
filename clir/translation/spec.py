"""A translator as the user names it, `-t KIND[:ARGUMENT]`, and what is known of it unopened."""

import re
from pathlib import Path

from msgspec import Struct

from clir.model import ClirError

FORMS = (
    "auto", "none", "mt:FILE", "cmd:COMMAND", "wordnet", "wordnet:PATH", "dict:FILE", "cognates",
    "thesaurus:FILE", "table:FILE", "model", "model:NAME",
)  # fmt: skip
_WORDNET_FILE = re.compile(r"\.(tab|xml|ewn|txt)(\.\w+)?$", re.IGNORECASE)


class Spec(Struct, frozen=True):
    kind: str
    argument: str = ""

    @classmethod
    def parse(cls, text: "str | Spec") -> "Spec":
        kind, colon, argument = str(text).partition(":")
        forms = [form for form in FORMS if form.partition(":")[0] == kind]
        if not forms:
            raise ClirError(f"unknown translator {text!r}. Use one of: {', '.join(FORMS)}")
        if (colon and not argument.strip()) or all((":" in form) != bool(colon) for form in forms):
            raise ClirError(f"write the translator {text!r} as {' or '.join(forms)}")
        return cls(kind, argument)

    def __str__(self) -> str:
        return f"{self.kind}:{self.argument}" if self.argument else self.kind

    @property
    def takes_cutoff(self) -> bool:
        """Whether `--cutoff`, `--top-k` and `--mass` apply to it."""
        return self.kind in ("thesaurus", "table")

    @property
    def any_pair(self) -> bool:
        """Whether it serves other languages than the two that a file or a command was made for."""
        return not self.argument

    @property
    def has_languages(self) -> bool:
        """Whether it knows its languages, and so may refuse a pair. Others take any on trust."""
        return self.kind in ("auto", "wordnet", "thesaurus", "model")

    @property
    def whole_topics(self) -> bool:
        """Whether it is machine translation, which gives no word's own translations."""
        return self.kind in ("mt", "cmd", "model")

    @property
    def path(self) -> Path:
        return Path(self.argument).expanduser()

    @property
    def files(self) -> tuple[Path, ...]:
        """The user's files that it reads, as they are now. They need not exist."""
        if not self.argument or self.kind in ("cmd", "model"):
            return ()
        if self.kind == "wordnet":  # a file, a folder, or several joined by commas
            names = [self.argument] if self.path.exists() else self.argument.split(",")
            return tuple(f for name in names for f in _wordnet_files(Path(name).expanduser()))
        from clir.formats.dictionaries.dictd import dictd_files

        return (self.kind == "dict" and dictd_files(self.path)) or (self.path,)


def _wordnet_files(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("[!.]*") if _WORDNET_FILE.search(file.name)) or [path]
