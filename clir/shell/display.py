"""Lays out answers for the terminal."""

import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from clir.interaction.answers import (
    Answer,
    FoundDocument,
    Gloss,
    Interpretation,
    ShownDocument,
    Span,
    TranslatedWord,
)
from clir.interaction.session import Session
from clir.languages.codes import language_name
from clir.model import Role
from clir.shell import styles as s
from clir.shell.styles import Run, print_styled
from clir.terminal import note, print_table

SHOWN_ALTERNATIVES = 6  # of each word, unless weights are asked for
COMPARED_ALTERNATIVES = 4  # of each word, where translators stand side by side
_SIGNS = {Role.OPTIONAL: "", Role.REQUIRED: "+", Role.EXCLUDED: "-"}


def print_answer(answer: Answer, explain: bool = False, translation: bool = True) -> None:
    if translation:
        print_translation(answer, explain)
    print_note(answer)
    if answer.clusters:
        print_clusters(answer, snippets=True)
    else:
        for hit in answer.results:
            _print_hit(hit)
    if answer.results:
        shown = f"{answer.results[0].rank:,}–{answer.results[-1].rank:,}"
        print()
        print_styled([(f"Results {shown} of {answer.total:,}", s.FAINT)])
    print_suggestion(answer)


def print_note(answer: Answer) -> None:
    if answer.note or answer.absent:
        sys.stdout.flush()
        absent = f"No document holds, in any translation: {', '.join(answer.absent)}."
        note(absent if answer.reason in ("", "absent") and answer.absent else answer.note)


def print_counts(answer: Answer, fields: Iterable[str]) -> None:
    for field in fields:
        runs = [(f"{field}  ", s.SOURCE)]
        for value, count in answer.facets.get(field, {}).items():
            runs += [(value, s.PLAIN), (f" {count:,}  ", s.FAINT)]
        print_styled(runs, hanging=len(field) + 2)


def print_clusters(answer: Answer, snippets: bool = False) -> None:
    hits = {hit.rank: hit for hit in answer.results}
    for cluster in answer.clusters or ():
        sizes = ", ".join(f"{size} {language}" for language, size in cluster.sizes.items())
        print()
        print_styled([(f"■ {cluster.label or 'Other'}", s.HEADING), (f"  {sizes}", s.FAINT)])
        for rank in cluster.ranks:
            (_print_hit if snippets else _print_title)(hits[rank])


def print_comparison(answers: dict[str, Answer]) -> None:
    """A column for each translator: its translations, and then its results."""
    words: dict[str, list[str]] = {}
    for side, answer in enumerate(answers.values()):
        for group in answer.groups:
            row = words.setdefault(_label(group), [""] * len(answers))
            best = list(group.alternatives)[:COMPARED_ALTERNATIVES]
            row[side] = ", ".join(filter(None, [row[side], *best]))
    print_table(["word", *answers], [[word, *row] for word, row in words.items()])
    print()
    titles = [[hit.title or hit.id for hit in answer.results] for answer in answers.values()]
    rows = zip_longest(*titles, fillvalue="")
    print_table(["rank", *answers], [[rank, *row] for rank, row in enumerate(rows, 1)])


def print_settings(session: Session, k: int) -> None:
    index, settings, aids = session.index, session.settings, session.aids
    rows: list[tuple[str, object]] = [
        ("documents", f"{len(index):,} ({', '.join(index.languages)})"),
        ("from", settings.source),
        ("translator", " ".join(map(str, settings.specs)) or "auto"),
        ("cutoff", "off" if settings.cutoff is None else str(settings.cutoff)),
        ("k", k),
        ("sort", settings.sort),
        ("passages", "on" if settings.passages else "off"),
        ("feedback", {None: "default", True: "on", False: "off"}[settings.feedback]),
        ("gloss", "on" if aids.gloss else "off"),
    ]
    rows += [("mt", f"{language}:{program}") for language, program in aids.machines.items()]
    rows += [("where", f"{f}={v}") for f, values in (settings.where or {}).items() for v in values]
    for word, language, translation, pinned in settings.corrections:
        rows.append(("pin" if pinned else "ban", f"{word} → {translation} ({language})"))
    print_table(["setting", "value"], rows)


def print_suggestion(interpretation: Interpretation) -> None:
    sys.stdout.flush()
    if other := interpretation.other_language:
        note(
            f"This looks like {language_name(other)}. To search in it, set the language to {other}."
        )
    if interpretation.suggestion:
        note(f"Did you mean: {interpretation.suggestion}")


def print_translation(interpretation: Interpretation, weights: bool = False) -> None:
    """A line for each word; with `weights`, every alternative and its share. ? marks a guess."""
    for query in interpretation.translation:
        if len(interpretation.translation) > 1:
            source = interpretation.language or query.language
            print_styled([(f"{source} → {query.language}", s.FAINT)])
        labels = list(map(_label, query.groups))
        width = min(max(map(s.width_of, labels), default=0), 30)
        for name, group in zip(labels, query.groups, strict=True):
            padding = " " * (width - s.width_of(name))
            runs = [(name, s.SOURCE), (f"{padding} → ", s.FAINT), *_alternatives(group, weights)]
            print_styled(runs, hanging=width + 3)
        if added := [word for group in query.related for word in group.alternatives]:
            related = added if weights else added[:SHOWN_ALTERNATIVES]
            more = f" and {len(added) - len(related)} more" * (related != added)
            print_styled([(f"related: {', '.join(related)}{more}", s.FAINT)], hanging=9)
        if query.since or query.until:
            dates = f"{query.since or '…'} to {query.until or '…'}"
            print_styled([("dates ", s.SOURCE), (dates, s.PLAIN)])


def _label(group: TranslatedWord) -> str:
    source = " ".join(group.source.split())
    return _SIGNS[group.role] + (f'"{source}"' if " " in source else source or "(added)")


def _alternatives(group: TranslatedWord, weights: bool) -> list[Run]:
    runs = []
    shown = list(group.alternatives.items())[: None if weights else SHOWN_ALTERNATIVES]
    for word, probability in shown:
        runs.append((word + "?" * (word in group.guesses), s.PLAIN))
        if meaning := group.meanings.get(word):
            runs.append((f" [{meaning}]", s.MEANING))
        runs.append((f" {probability:.2f}" * weights + ", ", s.FAINT))
    if runs:
        runs[-1] = runs[-1][0].removesuffix(", "), s.FAINT
    hidden = len(group.alternatives) - len(shown)
    remarks = [
        (hidden, f"and {hidden} more"),
        (not group.translated, "(no translation)"),
        (not group.alternatives, "(not searched for)"),
        (weights and round(group.weight, 2) != 1, f"(weight {group.weight:.2f})"),
        (group.off, f"(off: {', '.join(group.off[:SHOWN_ALTERNATIVES])})"),
    ]
    return [*runs, *((f" {remark}", s.FAINT) for applies, remark in remarks if applies)]


def _print_title(hit: FoundDocument) -> None:
    title = marked(hit.title, hit.title_marks, hit.title_gloss, s.BOLD) or [(hit.id, s.BOLD)]
    print_styled([(f"{hit.rank:>2}. ", s.FAINT), *title], hanging=4)
    print_styled(translated(hit.title_gloss), 4)


def _print_hit(hit: FoundDocument) -> None:
    print()
    _print_title(hit)
    print_styled(marked(hit.snippet, hit.snippet_marks, hit.snippet_gloss), 4)
    print_styled(translated(hit.snippet_gloss), 4)
    print_styled([(f"{facts(hit)} · score {hit.score:.2f}", s.FAINT)], 4)
    for part in hit.explanation or ():
        found = f" → {', '.join(part.matches)}" if part.matches else ""
        source = (part.source, s.SOURCE) if part.source else (part.stage, s.FAINT)
        print_styled([(f"{part.score:6.2f}  ", s.PLAIN), source, (found, s.PLAIN)], 4, hanging=8)


def translated(gloss: Gloss | None) -> list[Run]:
    return [(gloss.text, s.MEANING)] if gloss and gloss.by_machine and gloss.text else []


def facts(document: ShownDocument, pages: int | None = None) -> str:
    file = document.source + (f":{document.line}" if document.source and document.line else "")
    page = document.page and f"page {document.page}" + (f" of {pages}" if pages else "")
    known = [document.id, document.date, document.language, file, page]
    return " · ".join(map(str, filter(None, known)))


def marked(
    text: str, marks: Sequence[Span], gloss: Gloss | None, style: str = s.PLAIN
) -> list[Run]:
    meanings = {end: meaning for _, end, meaning in gloss.words} if gloss else {}
    starts, ends = {start for start, _ in marks}, {end for _, end in marks}
    runs, done, matching = [], 0, False
    for cut in sorted({*starts, *ends, *meanings, len(text)}):
        runs.append((text[done:cut], s.MATCH if matching else style))
        if cut in meanings:
            runs.append((f" [{meanings[cut]}]", s.MEANING))
        done, matching = cut, cut in starts or (matching and cut not in ends)
    return [run for run in runs if run[0]]
