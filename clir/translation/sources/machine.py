"""Machine translation of whole topics: from a file, a program, a function or a model."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from clir.formats.trec.topic_ids import match_ids
from clir.formats.trec.topics import read_topics
from clir.model import ClirError, Group, Query, Topic, Vocabulary
from clir.translation.evidence import Evidence, add, shares
from clir.translation.request_words import content_units
from clir.translation.units import Segmenter, searched_form

OUTPUTS = 4  # that are asked of a model

Outputs = list[tuple[Topic, float]]  # a topic's translations, best first, and their probabilities
Machine = Callable[[Sequence[Topic]], list[Outputs]]


class MachineTranslator:
    """Each word of the translation is a group. With `trim`, empty wording is left out."""

    def __init__(self, machine: Machine, target: str, trim: bool = False):
        self._machine, self._target, self._trim = machine, target, trim

    def translate(
        self, topics: Sequence[Topic], vocabulary: Vocabulary | None = None
    ) -> list[Query]:
        outputs = self._machine(topics) if topics else []
        translated = [topic for some in outputs for topic, _ in some]
        rows = Segmenter(self._target).units([topic.text for topic in translated])
        if self._trim:
            rows = content_units(translated, rows, self._target)
        words = ([searched_form(unit.sought) for unit in row] for row in rows)
        return [_query([(next(words), p) for _, p in some]) for some in outputs]


def _query(outputs: list[tuple[list[str], float]]) -> Query:
    """What another output has in place of a word of the best becomes that word's alternative.

    A word that it only moves is no alternative, and one that it adds is a group of its own.
    """
    (best, _), added = outputs[0], Evidence()
    slots: list[Evidence] = [{} for _ in best]
    for words, p in outputs:
        gone = [n for n, word in enumerate(best) if word not in words]
        for n in set(range(len(best))).difference(gone):
            add(slots[n], {best[n]: 1.0}, p)
        for _, start, end, first, last in SequenceMatcher(None, best, words, False).get_opcodes():
            places = (n for n in gone if start <= n < end)
            for word in [word for word in words[first:last] if word not in best]:
                place = next(places, None)
                add(added if place is None else slots[place], {word: 1.0}, p)
    groups = [Group(shares(slot), sum(slot.values())) for slot in slots]
    return Query((*groups, *(Group({word: 1.0}, p) for word, p in added.items())))


def from_file(path: Path, target: str) -> Machine:
    """Takes the same fields of the topic with the same id."""

    def machine(topics: Sequence[Topic]) -> list[Outputs]:
        ids = [topic.id for topic in topics if topic.id is not None]
        if len(ids) < len(topics):
            raise ClirError(
                "mt: finds translations by topic id, and this query has none. Use it with "
                "`clir run`, or translate as you go with -t cmd:COMMAND",
                path,
            )
        fields = tuple(dict.fromkeys(field for topic in topics for field in topic.fields))
        translations = {
            topic.id or "": topic for topic in read_topics(path, fields, language=target)
        }
        matches = match_ids(ids, translations)
        if missing := [id for id in ids if id not in matches]:
            more = f" and {len(missing) - 1} more" * (len(missing) > 1)
            raise ClirError(
                f"there is no translation of topic {missing[0]}{more}. Translate every topic, "
                "under the same id",
                path,
            )
        return [[(translations[matches[id]], 1.0)] for id in ids]

    return machine


def from_command(command: str) -> Machine:
    from clir.translation.sources.command import run_command

    return _by_field(lambda texts: [[(line, 1.0)] for line in run_command(command, texts)])


def from_function(function: Callable[[str], str]) -> Machine:
    def translated(text: str) -> list[tuple[str, float]]:
        if not isinstance(output := function(text) if text.strip() else "", str):
            raise ClirError(
                f"a function that translates must return a text, and it gave {output!r}"
            )
        return [(output, 1.0)]

    return _by_field(lambda texts: list(map(translated, texts)))


def from_model(name: str, source: str, target: str) -> Machine:
    from clir.neural.translator import translator_for

    model = translator_for(name, source, target)
    return _by_field(lambda texts: model.outputs(texts, OUTPUTS))


def _by_field(translate: Callable[[list[str]], list[list[tuple[str, float]]]]) -> Machine:
    """A topic's i-th translation joins those of its fields, and has their mean probability."""

    def machine(topics: Sequence[Topic]) -> list[Outputs]:
        every = (text for topic in topics for text in topic.fields.values())
        texts = list(dict.fromkeys(filter(str.strip, every)))
        found, outputs = dict(zip(texts, translate(texts), strict=True)), []
        for topic in topics:
            fields = {name: found[text] for name, text in topic.fields.items() if text in found}
            versions = [
                (
                    Topic(dict(zip(fields, [text for text, _ in ith], strict=True)), topic.id),
                    sum(p for _, p in ith) / len(ith),
                )
                for ith in zip(*fields.values(), strict=False)
            ]
            outputs.append(versions or [(topic, 1.0)])
        return outputs

    return machine
