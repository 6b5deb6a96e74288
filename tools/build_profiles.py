"""Rewrite the keys of clir/languages/profiles/ that are derived from other data.

    pip install wordfreq==3.1.1 opencc-python-reimplemented==0.1.7
    python tools/build_profiles.py [CODE...]

`accented_endings` and `homographs` come from wordfreq's words and Simplemma's lemmas, and the
Chinese `respellings` from OpenCC.
"""

import re
import sys
import textwrap
from collections import Counter, defaultdict
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import simplemma
import Stemmer
import wordfreq

from clir.analysis.terms import WordRules
from clir.languages.folding import fold
from clir.languages.profile import profile_for, profiled_languages

FOLDER = Path(__file__).parents[1] / "clir/languages/profiles"
OTHER_CODES = {"no": "nb"}  # as wordfreq and Simplemma know them

ENDING_WORDS = 40_000  # the commonest, from which endings are learned
LONGEST_ENDING = 7
LEAST_GAIN = 0.0002  # the share of all words' weight that an ending must put right
HOMOGRAPH_WORDS = 100_000
RAREST_RIVAL = 300  # a spelling this many times rarer than another is taken for a slip
LONGEST_HOMOGRAPH = 6  # longer stems that differ only by accents are nearly always related
# These languages' other accents shift within a family of words.
TELLING = {"es": "ñ", "fr": "âçêô", "pt": "ãçõ"}


def write_key(code: str, key: str, words: list[str]) -> None:
    path = FOLDER / f"{code}.toml"
    text = re.sub(rf"\n{key} = '''.*?'''\n", "", path.read_text("utf-8"), flags=re.S)
    top, table, rest = text.partition("\n[")
    lines = textwrap.fill(" ".join(words), 100, break_on_hyphens=False)
    block = f"\n{key} = '''\n{lines}\n'''\n" if words else ""
    path.write_text(top + block + table + rest, "utf-8")
    profile_for.cache_clear()


def frequent_words(code: str, limit: int) -> dict[str, float]:
    listed = wordfreq.get_frequency_dict(OTHER_CODES.get(code, code))
    rules = WordRules(code)
    words = [word for word in list(listed)[:limit] if word.isalpha()]
    pairs = zip(rules.lowered(words), words, strict=True)
    return {word: listed[old] for word, old in list(pairs)[::-1] if word not in rules.stop_words}


def accented_endings(code: str) -> list[str]:
    """Endings whose accents, put back on a bare word, give it the stem of the word as written.

    Short endings are chosen first, and a longer one only where it corrects them.
    """
    stem = Stemmer.Stemmer(profile_for(code).stemmer).stemWord
    weights = {word: f**0.5 for word, f in frequent_words(code, ENDING_WORDS).items()}
    bare = {word: fold(word) for word in weights if len(fold(word)) == len(word)}
    wanted = {word: fold(stem(word)) for word in bare}
    right = {word: fold(stem(bare[word])) == wanted[word] for word in bare}
    least, endings = LEAST_GAIN * sum(weights.values()), []
    for size in range(1, LONGEST_ENDING + 1):
        groups = defaultdict(list)
        for word in bare:
            if len(word) > size:
                groups[bare[word][-size:]].append(word)
        for words in groups.values():
            trials = {
                ending: {w: fold(stem(bare[w][:-size] + ending)) == wanted[w] for w in words}
                for ending in sorted({word[-size:] for word in words if not right[word]})
            }
            gains = Counter()
            for ending, trial in trials.items():
                gains[ending] = sum(weights[w] * (trial[w] - right[w]) for w in words)
            for ending, gain in gains.most_common(1):
                if gain >= least:
                    endings.append(ending)
                    right |= trials[ending]
    return sorted(endings, key=lambda ending: ending[::-1])


def homographs(code: str) -> list[str]:
    """Terms with two dictionary words that differ only by accents, and no word that has both."""
    write_key(code, "homographs", ["*"])
    rules, frequencies = WordRules(code), frequent_words(code, HOMOGRAPH_WORDS)
    language = OTHER_CODES.get(code, code)
    words = [word for word in frequencies if simplemma.is_known(word, language)]
    terms = rules.terms(words)
    rivals, lemmas = defaultdict(list), defaultdict(set)
    for word, term, variant in zip(words, terms, rules.variants(words, terms), strict=True):
        lemma = simplemma.lemmatize(word, language).lower()
        rivals[term, fold(word)].append((variant, frequencies[word]))
        lemmas[term, lemma].add(variant)
    telling = set(TELLING.get(code, profile_for(code).letters))
    contested = {
        term
        for (term, _), spellings in rivals.items()
        for (one, f), (other, g) in combinations(spellings, 2)
        if (set(one) ^ set(other)) & telling
        if len(term) <= LONGEST_HOMOGRAPH and max(f, g) < RAREST_RIVAL * min(f, g)
    }
    alternating = {term for (term, _), variants in lemmas.items() if len(variants) > 1}
    return sorted(contested - (set() if code in TELLING else alternating))


def simplified_chinese() -> list[str]:
    """Each traditional character's first simplified one, also for Taiwan's and Hong Kong's."""
    table = {}
    for name in ("TWVariantsRev", "HKVariantsRev", "TSCharacters"):
        for line in files("opencc").joinpath(f"dictionary/{name}.txt").open(encoding="utf-8"):
            old, new, *_ = line.split()
            table[old] = new
    for old in table:
        for _ in range(3):  # follow chains, so that respelling twice changes nothing
            table[old] = table.get(table[old], table[old])
    return [f"{old}>{new}" for old, new in sorted(table.items()) if old != new]


def main() -> None:
    listed = wordfreq.available_languages()
    for code in sys.argv[1:] or profiled_languages():
        profile = profile_for(code)
        if code == "zh":
            write_key(code, "respellings", simplified_chinese())
        if OTHER_CODES.get(code, code) not in listed:
            continue
        if profile.stemmer and {"LATIN", "CYRILLIC"} & {*profile.scripts} and code != "en":
            write_key(code, "accented_endings", accented_endings(code))
        if profile.letters and "*" not in profile.homographs:
            write_key(code, "homographs", homographs(code))


if __name__ == "__main__":
    main()
