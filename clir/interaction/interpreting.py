"""Shows what a query became, so that someone who cannot read the translations can judge them."""

from collections.abc import Sequence

from clir.interaction.answers import Interpretation, TranslatedQuery, TranslatedWord
from clir.interaction.glossing import senses
from clir.model import Engine, Group
from clir.search.translating import Translation


def interpretation(translation: Translation, reader: str | None = None) -> Interpretation:
    """With a `reader`'s language, each translation comes with its meaning there."""

    def words(groups: list[Group], language: str) -> list[TranslatedWord]:
        meanings = senses(groups, language, reader or language, translation.source)
        return list(map(_word, groups, meanings))

    queries = []
    for language, query in zip(translation.languages, translation.queries, strict=True):
        asked = words([group for group in query.groups if not group.feedback], language)
        related = words([group for group in query.groups if group.feedback], language)
        covered = language not in translation.uncovered
        since, until = query.filter.since, query.filter.until
        queries.append(TranslatedQuery(language, asked, related, since, until, covered))
    return Interpretation(translation.topic.text, translation.source, queries)


def absent_words(
    absent: list[str], translation: Translation, engines: Sequence[Engine]
) -> list[str]:
    """The `absent` words of a query. Where the user's own translation is at fault, it is named."""
    unheld: dict[str, str] = {}
    held = set()
    for engine, query in zip(engines, translation.queries, strict=True):
        corrected = [group for group in query.groups if group.offered is not None]
        own = {a: g.label for g in corrected for a in g.alternatives if a not in (g.offered or ())}
        counts = engine.frequencies([*own]) if own else ()
        held |= {word for word, count in zip(own, counts, strict=True) if count}
        unheld |= own
    unheld = {word: label for word, label in unheld.items() if word not in held}
    return [*unheld, *(word for word in absent if word not in unheld.values())]


def _word(group: Group, meanings: dict[str, str]) -> TranslatedWord:
    offered = list(group.offered or group.alternatives)
    return TranslatedWord(
        source=group.source,
        label=group.label,
        alternatives=group.alternatives,
        offered=offered,
        off=[text for text in offered if text not in group.alternatives],
        guesses=[text for text in offered if text in group.guesses],
        meanings=meanings,
        weight=group.weight,
        role=group.role,
        translated=group.translated,
    )
