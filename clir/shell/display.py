"""Prints answers. Plain escape codes do, which spares `clir search` the import of rich."""

import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Sequence

from clir.interaction.answers import (
    Answer,
    FoundDocument,
    Gloss,
    Interpretation,
    Span,
    TranslatedWord,
    WholeDocument,
)
from clir.model import Role
from clir.terminal import note, printable

PLAIN, BOLD, FAINT = "", "1", "2"
MATCH, SOURCE, MEANING, HEADING = "1;33", "1;36", "3;32", "1;35"
WIDEST = 110  # longer lines are hard to read
SHOWN_ALTERNATIVES = 6
_SIGNS = {Role.OPTIONAL: "", Role.REQUIRED: "+", Role.EXCLUDED: "-"}

Piece = tuple[str, str]  # some text, and its style


def print_answer(answer: Answer, explain: bool = False, translation: bool = True) -> None:
    if translation:
        print_translation(answer, explain)
    if answer.note:
        note(answer.note)
    if answer.clusters:
        print_clusters(answer, snippets=True)
    else:
        for hit in answer.results:
            print_hit(hit)
    print_suggestion(answer)


def print_clusters(answer: Answer, snippets: bool = False) -> None:
    hits = {hit.id: hit for hit in answer.results}
    for cluster in answer.clusters or ():
        sizes = ", ".join(f"{size} {language}" for language, size in cluster.sizes.items())
        print()
        _print([(f"■ {cluster.label}", HEADING), (f"  {sizes}", FAINT)])
        for id in cluster.ids:
            (print_hit if snippets else _print_title)(hits[id])


def print_suggestion(interpretation: Interpretation) -> None:
    if interpretation.suggestion:
        sys.stdout.flush()
        note(f"Did you mean: {interpretation.suggestion}")


def print_translation(interpretation: Interpretation, weights: bool = False) -> None:
    """A line for each word. With `weights`, every alternative and its probability."""
    for query in interpretation.translation:
        if len(interpretation.translation) > 1:
            _print([(f"{interpretation.language or query.language} → {query.language}", FAINT)])
        labels = [label(group) for group in query.groups]
        width = min(max(map(_width, labels), default=0), 30)
        for name, group in zip(labels, query.groups, strict=True):
            padding = " " * (width - _width(name))
            pieces = [(name, SOURCE), (f"{padding} → ", FAINT), *_alternatives(group, weights)]
            _print(pieces, hanging=width + 3)
        if query.since or query.until:
            _print([("dates ", SOURCE), (f"{query.since or '…'} to {query.until or '…'}", PLAIN)])


def label(group: TranslatedWord) -> str:
    source = " ".join(group.source.split())
    return _SIGNS[group.role] + (f'"{source}"' if " " in source else source or "(added)")


def _alternatives(group: TranslatedWord, weights: bool) -> list[Piece]:
    pieces = []
    shown = list(group.alternatives.items())[: None if weights else SHOWN_ALTERNATIVES]
    for word, probability in shown:
        pieces += [(word, PLAIN), (f" {probability:.2f}" * weights + ", ", FAINT)]
    if pieces:
        pieces[-1] = pieces[-1][0].removesuffix(", "), FAINT
    hidden = len(group.alternatives) - len(shown)
    remarks = [
        (hidden, f"and {hidden} more"),
        (not group.translated, "(no translation)"),
        (not group.alternatives, "(not searched for)"),
        (weights and round(group.weight, 2) != 1, f"(weight {group.weight:.2f})"),
        (group.off, f"(off: {', '.join(group.off[:SHOWN_ALTERNATIVES])})"),
    ]
    return [*pieces, *((f" {remark}", FAINT) for applies, remark in remarks if applies)]


def _print_title(hit: FoundDocument) -> None:
    title = _marked(hit.title, hit.title_marks, hit.title_gloss, BOLD) or [(hit.id, BOLD)]
    _print([(f"{hit.rank:>2}. ", FAINT), *title], hanging=4)
    _print(_translated(hit.title_gloss), 4)


def print_hit(hit: FoundDocument) -> None:
    print()
    _print_title(hit)
    _print(_marked(hit.snippet, hit.snippet_marks, hit.snippet_gloss), 4)
    _print(_translated(hit.snippet_gloss), 4)
    _print([(f"{_facts(hit)} · score {hit.score:.2f}", FAINT)], 4)
    for part in hit.explanation or ():
        found = f" → {', '.join(part.matches)}" if part.matches else ""
        source = (part.source, SOURCE) if part.source else ("proximity and reranking", FAINT)
        _print([(f"{part.score:6.2f}  ", PLAIN), source, (found, PLAIN)], 4, hanging=8)


def document_lines(document: WholeDocument) -> list[str]:
    title = _marked(document.title, document.title_marks, document.title_gloss, BOLD)
    text = _marked(document.text, document.text_marks, document.text_gloss)
    head = [title, _translated(document.title_gloss), [(_facts(document), FAINT)]]
    body = [text, _translated(document.text_gloss)]
    blocks = ["\n".join(_styled(line) for line in head if line)]
    blocks += [_styled(block, lines=True) for block in body if block]
    return "\n\n".join(blocks).split("\n")


def _translated(gloss: Gloss | None) -> list[Piece]:
    return [(gloss.text, MEANING)] if gloss and gloss.by_machine and gloss.text else []


def _facts(document: FoundDocument | WholeDocument) -> str:
    file = document.source + (f":{document.line}" if document.source and document.line else "")
    return " · ".join(map(str, filter(None, [document.id, document.date, document.language, file])))


def _marked(
    text: str, marks: Sequence[Span], gloss: Gloss | None, style: str = PLAIN
) -> list[Piece]:
    meanings = {end: meaning for _, end, meaning in gloss.words} if gloss else {}
    starts, ends = {start for start, _ in marks}, {end for _, end in marks}
    pieces, done, matching = [], 0, False
    for cut in sorted({*starts, *ends, *meanings, len(text)}):
        pieces.append((text[done:cut], MATCH if matching else style))
        if cut in meanings:
            pieces.append((f" [{meanings[cut]}]", MEANING))
        done, matching = cut, cut in starts or (matching and cut not in ends)
    return [piece for piece in pieces if piece[0]]


def _print(pieces: list[Piece], indent: int = 0, hanging: int = 0) -> None:
    if pieces:
        print(_styled(pieces, indent, hanging))


def _styled(pieces: list[Piece], indent: int = 0, hanging: int = 0, lines: bool = False) -> str:
    """The one way out for users' text. For a terminal it is wrapped and coloured."""
    safe = [(printable(text if lines else text.replace("\n", " ")), s) for text, s in pieces]
    if sys.stdout.isatty():
        safe = _wrapped(safe, indent, indent + hanging)
        if not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            safe = [(_coloured(text, style), style) for text, style in safe]
    return " " * indent + "".join(text for text, _ in safe)


def _coloured(text: str, style: str) -> str:
    """Line by line, so that a page may end after any."""
    return "\n".join(f"\x1b[{style}m{line}\x1b[0m" for line in text.split("\n")) if style else text


def _wrapped(pieces: list[Piece], column: int, margin: int) -> list[Piece]:
    limit, wrapped = min(shutil.get_terminal_size().columns - 2, WIDEST), []
    may_break = False
    for text, style in pieces:
        words = re.findall(r"\n|[^\S\n]+|\S+", text)
        for number, word in enumerate(words):
            if word == "\n":
                column = 0
            elif may_break and not word.isspace() and column + _width(word) > limit:
                words[number], column = f"\n{' ' * margin}{word}", margin + _width(word)
            elif word.isspace() and column > limit:
                words[number] = ""
            else:
                column += _width(word)
            may_break = word.isspace() and column > margin
        wrapped.append(("".join(words), style))
    return wrapped


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
