"""How well the built-in tagger finds parts of speech and names, on NLTK's CoNLL corpora.

Usage: python tools/benchmarks/tagger.py [--tuning]
"""

import argparse
from itertools import groupby

import numpy as np
from harness import heading, row
from nltk.corpus import conll2000, conll2002

from clir.analysis.analyzer import analyzer_for
from clir.corpus.clustering.classic.tagger import NAME, tag

CLASSES = {
    "en": [("NN", "NNS"), ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"), ("JJ", "JJR", "JJS")],
    "es": [("NC",), ("VMG", "VMI", "VMM", "VMN", "VMP", "VMS"), ("AQ", "AO")],
}


def proper_noun_runs(sentence):
    """CoNLL-2000 marks no entities, so each run of proper nouns stands for one."""
    for proper, run in groupby(sentence, lambda token: token[1].startswith("NNP")):
        for n, (word, part) in enumerate(run):
            yield word, part, ("I" if n else "B") if proper else "O"


def spans(inside, continues):
    starts = np.flatnonzero(inside & ~continues)
    ends = np.flatnonzero(inside & ~np.append(continues[1:], False))
    return set(zip(starts.tolist(), ends.tolist(), strict=True))


def report(title, what, found, right):
    precision, recall = len(found & right) / len(found), len(found & right) / len(right)
    row(title, what, precision, recall, 2 * precision * recall / (precision + recall))


def measure(title, language, sentences):
    """Sentences are lists of (word, part of speech, B, I or O)."""
    texts = [" ".join(word for word, _, _ in sentence) for sentence in sentences]
    tagged = tag(texts, language)
    # Scored on the tokens that start with a letter, which both tokenisers agree on.
    lettered = np.array([word[0].isalpha() for word in tagged.texts.words])
    ours = np.flatnonzero(lettered[tagged.texts.token_words])
    tokens = [token for sentence in sentences for token in sentence]
    pieces = analyzer_for(language).tokens([word for word, _, _ in tokens])
    parts, marks = [], []
    for (_, part, mark), own in zip(tokens, pieces, strict=True):
        for n, _ in enumerate(piece for piece in own if piece.word[0].isalpha()):
            parts.append(part)
            marks.append("I" if n and mark[0] == "B" else mark[0])
    assert len(ours) == len(parts)
    tags, parts, marks = tagged.tags[ours], np.array(parts), np.array(marks)
    content = tagged.texts.word_terms[tagged.texts.token_words[ours]] >= 0

    def places(flags):
        return set(np.flatnonzero(flags).tolist())

    for number, name in enumerate(["nouns", "verbs", "adjectives"]):
        right = np.isin(parts, CLASSES[language][number]) & (marks == "O") & content
        report(title, name, places(tags == number), places(right))
    report(title, "words of names", places(tags == NAME), places(marks != "O"))
    continues = tagged.continues[ours] & np.append(False, tags[:-1] == NAME)
    follows = (marks == "I") & np.append(False, marks[:-1] != "O")
    report(title, "whole names", spans(tags == NAME, continues), spans(marks != "O", follows))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the parts that are for tuning")
    tuning = parser.parse_args().tuning
    heading("The built-in tagger", "Corpus", "Class", "Precision", "Recall", "F")
    spanish, english = ("esp.testa", "train.txt") if tuning else ("esp.testb", "test.txt")
    measure("CoNLL-2002 Spanish", "es", list(conll2002.iob_sents(spanish)))
    sentences = conll2000.tagged_sents(english)
    measure("CoNLL-2000 English", "en", [list(proper_noun_runs(s)) for s in sentences])


if __name__ == "__main__":
    main()
