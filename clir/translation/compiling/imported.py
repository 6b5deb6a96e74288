"""A user's own wordnets, dictionaries and aligner's tables, compiled on first use."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from xxhash import xxh3_64

from clir.formats.dictionaries.dictd import read_dictd
from clir.formats.dictionaries.probabilities import read_probabilities
from clir.formats.dictionaries.wordnets import EUROWORDNET, Member, read_wordnet
from clir.formats.io.files import read_chunks
from clir.languages.codes import language_name
from clir.model import ClirError
from clir.storage.home import home
from clir.translation.compiling.languages import compile_members
from clir.translation.compiling.omw import is_code_for
from clir.translation.compiling.tables import Words, write_table
from clir.translation.detection import log_likelihoods
from clir.translation.lexicon import VERSION, Lexicon, open_lexicon
from clir.translation.meanings import familiarity
from clir.translation.table import Table

Pair = tuple[str, str]

COMMONNESS = 1.4  # how much likelier a dictionary's translation is for each step of Zipf's scale


def wordnet_lexicons(files: Sequence[Path], languages: Pair) -> tuple[Lexicon, Lexicon]:
    """Where the files hold only one of the languages, the installed lexicon gives the other."""
    if absent := [file for file in files if not file.is_file()]:
        raise ClirError("there is no wordnet file (.tab, .xml, .ewn or .txt) here", absent[0])
    place = ",".join(map(str, files))

    def compile_into(folder: Path) -> None:
        members = _by_language(files, languages)
        if not any(members.values()):
            raise ClirError(f"no {' or '.join(map(language_name, languages))} words here", place)
        unlinked = [any(m.concept.startswith(EUROWORDNET) for m in s) for s in members.values()]
        if any(unlinked) and not all(unlinked):
            raise ClirError(
                "a EuroWordNet export joins only another. Give one for each language, as in "
                "wordnet:SOURCE_FILE,TARGET_FILE",
                place,
            )
        for language, some in members.items():
            if some:
                compile_members(some, language, folder / f"{language}.lexicon")

    folder = _compiled("wordnet", files, languages, compile_into)
    paths = {language: folder / f"{language}.lexicon" for language in languages}
    source, target = (
        Lexicon(paths[c]) if paths[c].exists() else open_lexicon(c) for c in languages
    )
    return source, target


def dictd_table(files: Sequence[Path], languages: Pair) -> Table:
    """A FreeDict name such as freedict-eng-spa tells the direction."""
    heads, bodies = languages
    if named := re.match(r"freedict-([a-z]{3})-([a-z]{3})\.", files[0].name):
        if all(map(is_code_for, named.groups(), languages[::-1])):
            bodies, heads = languages
        elif not all(map(is_code_for, named.groups(), languages)):
            wanted = " and ".join(map(language_name, languages))
            raise ClirError(f"by its name, this dictionary is not between {wanted}", files[0])

    def compile_into(folder: Path) -> None:
        places: dict[Pair, float] = defaultdict(float)  # an article's first translations are best
        for headword, translations in read_dictd(*files):
            for rank, word in enumerate(translations, 1):
                places[headword, word] += 1 / rank
        if not places:
            raise ClirError("this dictionary has no translations", files[0])
        forward, backward = _chances(places, 1, bodies), _chances(places, 0, heads)
        pairs = ((a, b, p, q) for (a, b), p, q in zip(places, forward, backward, strict=True))
        write_table(folder / "table", Words(heads), Words(bodies), pairs, respelling=False)

    return Table(_compiled("dictd", files, (heads, bodies), compile_into) / "table")


def _chances(places: dict[Pair, float], offered: int, language: str) -> list[float]:
    """For each pair, P(its word at `offered` | its other word). That word is in `language`."""
    words = list({pair[offered] for pair in places})
    zipfs = dict(zip(words, familiarity(words, language), strict=True))
    weights = [weight * COMMONNESS ** zipfs[pair[offered]] for pair, weight in places.items()]
    given, totals = [pair[1 - offered] for pair in places], defaultdict[str, float](float)
    for word, weight in zip(given, weights, strict=True):
        totals[word] += weight
    return [weight / totals[word] for word, weight in zip(given, weights, strict=True)]


def aligned_table(file: Path, languages: Pair) -> Table:
    """An aligner's table. It names no languages, and is read from the query's."""

    def compile_into(folder: Path) -> None:
        pairs = ((*row, 0.0) for row in read_probabilities(file))
        source, target = map(Words, languages)
        write_table(folder / "table", source, target, pairs, respelling=False, exact=True)

    return Table(_compiled("aligned", [file], languages, compile_into) / "table")


def _compiled(
    kind: str, files: Sequence[Path], languages: Pair, compile_into: Callable[[Path], None]
) -> Path:
    """The folder that holds what these files compile to. Changed contents are compiled again."""
    digest = xxh3_64(repr((kind, VERSION, languages)).encode())
    for file in files:
        for chunk in read_chunks(file):
            digest.update(chunk)
    folder = home() / "compiled" / digest.hexdigest()
    if not (done := folder / "done").exists():
        logging.getLogger("clir").info("Compiling %s (only once)...", ", ".join(map(str, files)))
        compile_into(folder)
        done.touch()
    return folder


def _by_language(files: Sequence[Path], languages: Pair) -> dict[str, list[Member]]:
    """Where a file names no language, its words tell, or else its place: the source's is first."""
    members: dict[str, list[Member]] = {language: [] for language in languages}
    for number, file in enumerate(files):
        read = read_wordnet(file)
        codes = {member.language for member in read}
        meant = {code: [one for one in members if is_code_for(code, one)] for code in codes}
        if "" in meant:
            sample = " ".join(member.word for member in read[:: len(read) // 200 + 1])
            logs, expected = log_likelihoods(sample, members), languages[:: -1 if number else 1]
            meant[""] = [max(expected, key=logs.__getitem__)]
        for member in read:
            for language in meant[member.language]:
                members[language].append(member)
    return members
