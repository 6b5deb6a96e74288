from pathlib import Path

import pytest

from clir.model import ClirError, Group, Query
from clir.translation.assembly import refusal
from clir.translation.lexicon import MissingLexicon
from clir.translation.spec import Spec

THESAURUS = Path(__file__).parents[1] / "stored" / "thesaurus-1"


def test_none_keeps_the_words_but_for_stop_words(translate):
    groups = translate("¿La Huelga: [trenes]?", "none")
    assert [(g.alternatives, g.translated) for g in groups] == [
        ({"huelga": 1.0}, False), ({"trenes": 1.0}, False),
    ]  # fmt: skip


def test_wordnet_weighs_senses_and_keeps_unknown_words(translate):
    dogs, name = translate("perros de Kiesbauer", "wordnet")
    assert next(iter(dogs.alternatives)) == "dog"
    assert sum(dogs.alternatives.values()) == pytest.approx(1)
    assert (name.alternatives, name.translated) == ({"kiesbauer": 1.0}, False)


def test_numbers_are_searched_for_in_words_and_digits(translate):
    groups = translate("seis Dieciseis", "wordnet")
    assert [list(group.alternatives) for group in groups] == [["six", "6"], ["sixteen", "16"]]


def test_classic_is_a_flat_bag_of_all_synonyms(translate):
    groups = translate("perros", classic=True)
    assert all(list(group.alternatives.values()) == [1.0] == [group.weight] for group in groups)
    assert {"dog", "Canis familiaris"} <= {word for group in groups for word in group.alternatives}
    assert len(translate("perros", "wordnet", "none", classic=True)) == len(groups) + 1


def test_cognates_need_no_lexicon(translate, collection):
    with pytest.raises(MissingLexicon):
        translate("demokrati", source="da")
    vocabulary = collection("democracy in Paris")
    groups = translate("demokrati i Paris", "cognates", source="da", vocabulary=vocabulary)
    assert [list(group.alternatives) for group in groups] == [["democracy"], ["paris"]]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("google", "unknown translator 'google'. Use one of: auto"),
        ("mt", "as mt:FILE"),
        ("dict:", "as dict:FILE"),
        ("auto:x", "as auto"),
        ("dict:nowhere.tsv", "nowhere.tsv"),
        ("wordnet:nowhere", "nowhere"),
    ],
)
def test_a_bad_spec_says_what_to_write(translate, spec, message):
    with pytest.raises(ClirError, match=message):
        translate("casa", spec)


def test_a_users_own_translator_joins_by_span(translate):
    class Slang:
        def translate(self, topics, vocabulary=None):
            return [Query((Group({"pooch": 1.0}, span=(0, 5)), Group({"leash": 1.0})))]

    dog, extra = translate("perro", "wordnet", Slang())
    assert {"dog", "pooch"} <= set(dog.alternatives)
    assert list(extra.alternatives) == ["leash"]


@pytest.mark.parametrize("spec", ["auto", "wordnet", f"thesaurus:{THESAURUS}"])
def test_a_translator_refuses_only_a_language_that_it_lacks(spec):
    assert refusal(Spec.parse(spec), "es", "en") is None
    assert "Danish" in str(refusal(Spec.parse(spec), "da", "en"))


@pytest.mark.parametrize("kind", ["dict", "table"])
def test_a_file_that_names_no_languages_is_not_read_for_a_refusal(kind, tmp_path):
    assert refusal(Spec(kind, str(tmp_path / "absent")), "da", "en") is None
