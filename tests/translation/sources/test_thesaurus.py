from pathlib import Path

import numpy as np
import pytest

from clir.model import ClirError, Topic
from clir.storage.outputs import check_output
from clir.translation.evidence import Pruning
from clir.translation.sources.thesaurus import ThesaurusTranslator
from clir.translation.sources.thesaurus_file import THESAURUS, Half, Thesaurus, write_thesaurus

STORED = Path(__file__).parents[2] / "stored" / "thesaurus-1"


def written(folder, classic):
    """huelga: strike 0.8, protest 0.5, union 0.3. strike: huelga 0.7."""
    spanish = [0], [0, 0, 3], [1, 0, 2], [0.8, 0.5, 0.3]
    english = [0, 1, 2], [0, 0, 0, 0, 0, 1, 1], [0], [0.7]
    words = ["protest", "strike", "union"]
    halves = [
        Half("es", ["huelga"], *map(np.array, spanish)),
        Half("en", words, *map(np.array, english)),
    ]
    write_thesaurus(folder / "t", halves, classic)
    return folder / "t"


def opened(path, source="es", target="en", classic=False, **limits):
    return ThesaurusTranslator(path, source, target, Pruning(**limits), classic)


def groups(path, text, *languages, **options):
    return opened(path, *languages, **options).translate([Topic.of(text)])[0].groups


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, ["strike", "protest"]),
        ({"cutoff": 0.3}, ["strike", "protest", "union"]),
        ({"cutoff": 0.0, "top_k": 1}, ["strike"]),
        ({"cutoff": 0.9}, ["huelgas"]),
    ],
)
def test_classic_is_a_flat_bag_of_what_reaches_the_cutoff(tmp_path, options, words):
    found = groups(written(tmp_path, True), "las Huelgas", classic=True, **options)
    assert [group.alternatives for group in found] == [{word: 1} for word in words]


def test_the_default_is_weighted_groups_with_unknown_words_kept(tmp_path):
    known, unknown = groups(written(tmp_path, False), "huelga en Ferrovalda")
    assert {"strike", "protest", "union"} <= set(known.alternatives)
    assert known.alternatives["strike"] > known.alternatives["protest"]
    assert (unknown.alternatives, unknown.translated) == ({"ferrovalda": 1}, False)


def test_cosines_are_sharpened_into_weights(tmp_path):
    (found,) = opened(written(tmp_path, True)).lookup(["huelga"], None)
    assert list(found) == ["strike", "protest"]
    assert found["strike"] > 0.9 * sum(found.values())


def test_an_unseen_inflection_is_trusted_less(tmp_path):
    seen, unseen = opened(written(tmp_path, False)).lookup(["huelga", "huelgas"], None)
    assert 0 < unseen["strike"] < seen["strike"]


def test_works_in_both_directions_and_no_other(tmp_path):
    path = written(tmp_path, False)
    assert next(iter(groups(path, "strikes", "en", "es")[0].alternatives)) == "huelga"
    assert Thesaurus(path, "en").glossary() == {"strike": {"huelga": pytest.approx(0.7)}}
    with pytest.raises(ClirError, match="between Spanish and English, not French to English"):
        opened(path, "fr", "en")


def test_a_truncated_file_is_refused(tmp_path):
    path = written(tmp_path, False)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ClirError, match="cut short"):
        Thesaurus(path)


def test_only_a_thesaurus_is_replaced_by_one(tmp_path):
    check_output(written(tmp_path, False), THESAURUS)
    check_output(STORED, THESAURUS)
    for other in [*STORED.parent.glob("*/*.segment"), *STORED.parent.glob("*/*.lexicon")]:
        with pytest.raises(ClirError, match="not a thesaurus"):
            check_output(other, THESAURUS)


def test_version_1_opens():
    (entry,) = Thesaurus(STORED).entries(["huelga"], top_k=1)
    assert list(entry.translations) == ["strike"]
