"""Respells the words of a query that no translator and no collection knows."""

from collections.abc import Sequence
from functools import lru_cache

from clir.analysis.analyzer import analyzer_for, lower
from clir.model import Engine, Group
from clir.search.translating import Translation
from clir.translation.lexicon import Lexicon, lexicon_path, open_lexicon, plain

SHORTEST, LONG = 4, 8  # letters: a short word is left alone, and a long one may have two slips
MOST_WORDS = 5
CANDIDATES = 30


def suggestion(translation: Translation, engines: Sequence[Engine]) -> str:
    """The query as it was probably meant, or "" if there is nothing to mend."""
    text, unknown = translation.topic.text, _unknown_words(translation, engines)
    if not unknown:
        return ""
    language = translation.source or engines[0].language
    lexicon = open_lexicon(language) if lexicon_path(language) else None
    for start, end in sorted(unknown, reverse=True):
        word = text[start:end]
        known = language not in translation.languages and lexicon and lexicon.masses([word])[0]
        if not known and (meant := _nearest(word, lexicon, engines)):
            text = text[:start] + (meant.capitalize() if word.istitle() else meant) + text[end:]
    return text if text != translation.topic.text else ""


def _unknown_words(translation: Translation, engines: Sequence[Engine]) -> list[tuple[int, int]]:
    """The spans of the words that were searched for as typed, and that no document holds."""
    text = translation.topic.text
    found: set[tuple[int, int]] = set()
    lost: set[tuple[int, int]] = set()
    for query, engine in zip(translation.queries, engines, strict=True):
        for group in query.groups:
            if group.span and _is_lost(group, engine):
                start, end = group.span
                tokens = analyzer_for(translation.source or "und").tokens([text[start:end]])[0]
                held = engine.frequencies([token.word for token in tokens])
                lost |= {
                    (start + token.start, start + token.end)
                    for token, frequency in zip(tokens, held, strict=True)
                    if token.term and token.word.isalpha() and not frequency
                }
            elif group.span:
                found.add(group.span)
    spans = [(start, end) for start, end in sorted(lost - found) if end - start >= SHORTEST]
    return spans[:MOST_WORDS]


def _is_lost(group: Group, engine: Engine) -> bool:
    kept = not group.translated or lower(group.source) in group.alternatives
    searchable = len(group.alternatives) == 1 and (kept or " " in group.source)
    return searchable and not engine.frequencies(list(group.alternatives)).any()


def _nearest(word: str, lexicon: Lexicon | None, engines: Sequence[Engine]) -> str:
    """The closest word of the lexicon or the collections; of equally close ones, the commonest."""
    typed = plain(word)
    slips = 1 if len(typed) < LONG else 2
    ranked = []
    for engine in engines:
        close = _close(typed, _words_of(engine), slips)
        own = lexicon is None or lexicon.language == engine.language
        for (spelling, edits), held in zip(close, engine.frequencies([*dict(close)]), strict=True):
            if held:
                ranked.append((edits, 0 if own else 2, -float(held), spelling))
    if lexicon:
        # The lexicon lists no regular inflections, so a plural's ending is set aside.
        for ending in ("", "s", "es"):
            if typed.endswith(ending):
                close = _close(typed.removesuffix(ending), _words_of(lexicon), slips)
                for (lemma, edits), mass in zip(close, lexicon.masses([*dict(close)]), strict=True):
                    ranked.append((edits, 1, -mass, plain(lemma) + ending if ending else lemma))
    return min(ranked)[-1] if ranked else ""


def _close(typed: str, words: tuple[list[str], list[str]], slips: int) -> list[tuple[str, int]]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    spellings, unaccented = words
    found = process.extract(
        typed, unaccented, scorer=OSA.distance, score_cutoff=slips, limit=CANDIDATES
    )
    return list({spellings[n]: int(edits) for _, edits, n in found if edits}.items())


@lru_cache(8)
def _words_of(holder: Lexicon | Engine) -> tuple[list[str], list[str]]:
    """Its words, in lower case, with and without their accents."""
    lines = bytes(holder.words.lines) if isinstance(holder, Lexicon) else holder.spellings()
    text = str(lines, "utf-8").lower()
    return text.split("\n"), plain(text).split("\n")
