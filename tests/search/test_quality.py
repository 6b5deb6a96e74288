"""MAP with the defaults. Each floor is within 0.007 of that in docs/measurements/quality.md."""

from functools import cache

import pytest

import clir


@pytest.fixture(scope="module")
def indexed(data, tmp_path_factory):
    @cache
    def build(name):
        documents = data / "collections" / name / "docs.en.jsonl.gz"
        return clir.Index.build(tmp_path_factory.mktemp(name), documents, "en")

    return build


@pytest.mark.parametrize(
    ("collection", "language", "floor"),
    [
        ("xquad-squad", "en", 0.850),
        ("xquad-squad", "es", 0.802),
        ("xquad-squad", "de", 0.768),
        ("xquad-squad", "ru", 0.723),
        ("xquad-squad", "zh", 0.645),
        ("xquad-squad", "ar", 0.607),
        ("xquad-squad", "th", 0.587),
        ("libreoffice-help", "es", 0.564),
        ("cranfield", "en", 0.347),
        ("vaswani", "en", 0.312),
        ("flickr-captions", "en", 0.422),
        ("flickr-captions", "es", 0.284),
    ],
)
def test_quality_on_public_collections(data, indexed, collection, language, floor):
    folder = data / "collections" / collection
    depth = 1000 if collection in ("cranfield", "vaswani") else 200  # the others have few answers
    run = clir.run(indexed(collection), folder / f"topics.{language}.tsv", language, k=depth)
    assert clir.evaluate(folder / "qrels.txt", run, ["map"])["map"] >= floor


def test_the_wordnet_alone(data, indexed):
    folder = data / "collections/xquad-squad"
    topics = folder / "topics.es.tsv"
    run = clir.run(indexed("xquad-squad"), topics, "es", k=200, translator="wordnet")
    assert clir.evaluate(folder / "qrels.txt", run, ["map"])["map"] >= 0.740
