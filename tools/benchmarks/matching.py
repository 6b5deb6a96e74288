"""The cost of typing without accents, and language identification: docs/measurements/quality.md.

    python tools/benchmarks/matching.py DATA [--locales /usr/share/locale]

The sets in French, Portuguese, German and Czech are derived from the system's gettext catalogues:
each message is a document, and a topic is the lemmas of three of its words.
"""

import argparse
import gettext
import logging
import random
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import simplemma
from harness import heading, row

from clir import Index
from clir.evaluation import evaluate
from clir.formats.trec.qrels_and_runs import read_qrels
from clir.formats.trec.topics import read_topics
from clir.languages.codes import language_name
from clir.languages.document_language import ArchiveLanguages
from clir.languages.folding import fold
from clir.model import Document, Topic, UnsupportedPair

TOPICS = 1000


def without_accents(text):
    return "".join(fold(c.lower()).upper() if c.isupper() else fold(c) for c in text)


def compare(name, index, language, topics, qrels):
    cells = []
    for retype in (str, without_accents):
        typed = [Topic.of(retype(topic.text), topic.id) for topic in topics]
        results = index.search_many(typed, language, 100)
        run = {topic.id: found.ids for topic, found in zip(topics, results, strict=True)}
        cells.append(f"{evaluate(qrels, run, ['map'], topics=list(run)).values['map'].mean():.3f}")
    row(name, language_name(language), *cells)


def messages(locales, language):
    texts = set()
    for path in (locales / language / "LC_MESSAGES").glob("*.mo"):
        with path.open("rb") as file, suppress(ValueError, IndexError):  # a faulty header
            texts.update(gettext.GNUTranslations(file)._catalog.values())
    return sorted(text for text in texts if 60 <= len(text) < 400 and not re.search("[%_<]", text))


def accents(collections, locales, scratch):
    heading("Typed without accents", "Set", "Topics", "As written", "Without accents")
    folder = collections / "xquad-240"
    for language in ("de", "el", "es", "ro", "tr", "vi"):
        index = Index.build(scratch / language, folder / f"docs.{language}.jsonl.gz", language)
        topics = read_topics(folder / f"topics.{language}.tsv")
        compare(folder.name, index, language, topics, read_qrels(folder / "qrels.txt"))
    for language in ("cs", "de", "fr", "pt"):
        texts, chance, topics = messages(locales, language), random.Random(0), []
        for number in chance.sample(range(len(texts)), min(TOPICS, len(texts))):
            words = re.findall(r"[^\W\d]{4,}", texts[number])
            chosen = chance.sample(words, min(3, len(words)))
            lemmas = [simplemma.lemmatize(word, language) for word in chosen]
            topics.append(Topic.of(" ".join(lemmas), str(number)))
        documents = [Document(str(number), text) for number, text in enumerate(texts)]
        index = Index.build(scratch / f"messages-{language}", documents, language)
        compare("messages", index, language, topics, {t.id: {t.id: 1} for t in topics})
    folder = collections / "libreoffice-help"
    index = Index.build(scratch / "help", folder / "docs.en.jsonl.gz", "en")
    for language in ("de", "fr", "pt"):
        topics = read_topics(folder / f"topics.{language}.tsv")[::3]
        with suppress(UnsupportedPair):
            compare(folder.name, index, language, topics, read_qrels(folder / "qrels.txt"))


def identification(collections, locales):
    heading("Identified rightly", "Texts", "Added to", "Share")
    topics = read_topics(collections / "libreoffice-help/topics.es.tsv")
    found = ArchiveLanguages()([Document(topic.id, topic.text) for topic in topics])
    row("Spanish index entries", "a new index", f"{found.count('es') / len(found):.1%}")
    for language in ("ca", "gl", "pt"):
        texts = [text for text in messages(locales, language) if len(text) >= 120]
        found = [ArchiveLanguages({"es": len(topics)})([Document("1", text)])[0] for text in texts]
        label = f"One {language_name(language)} message of 120 to 400 characters"
        row(label, "those", f"{found.count(language) / len(found):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--locales", type=Path, default=Path("/usr/share/locale"))
    arguments = parser.parse_args()
    logging.getLogger("clir").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        accents(arguments.data / "collections", arguments.locales, Path(scratch))
    identification(arguments.data / "collections", arguments.locales)


if __name__ == "__main__":
    main()
