from clir import Group
from clir.interaction.glossing import senses, word_by_word


def test_words_get_meanings_but_names_numbers_and_stop_words_do_not():
    text = "😀 The dogs of Mr Brown drank 20 bottles of water."
    (gloss,) = word_by_word([text], "en", "es")
    meanings = {text[start:end]: meaning for start, end, meaning in gloss.words}
    assert meanings.keys() == {"dogs", "drank", "bottles", "water"}
    assert (meanings["dogs"], meanings["water"]) == ("perro", "agua")
    assert gloss.text.startswith("😀 The dogs [perro] of Mr Brown")


def test_common_words_get_their_common_meanings():
    (gloss,) = word_by_word(["six workers must leave"], "en", "es")
    assert "six [seis]" in gloss.text and "mosto" not in gloss.text


def test_a_name_stays_as_it_is_at_the_start_of_a_sentence():
    texts = ["Apple sells a phone.", "Bill Gates and the owner of Apple sold a house."]
    assert [gloss.text.split()[:2] for gloss in word_by_word(texts, "en", "es")] == [
        ["Apple", "sells"],
        ["Bill", "Gates"],
    ]


def test_the_query_s_word_is_put_only_over_a_word_that_means_it():
    asked = [Group({"unemployment": 0.5, "dog": 0.5}, source="paro")]
    assert word_by_word(["Unemployment", "dog"], "en", "es", asked)[0].text == "Unemployment [paro]"
    assert word_by_word(["dog"], "en", "es", asked)[0].text == "dog [perro]"


def test_an_irregular_form_gets_the_meaning_that_the_query_found_it_by():
    asked = [Group({"rise": 0.7, "rose": 0.3}, source="subida")]
    assert word_by_word(["it rose"], "en", "es", asked)[0].text == "it rose [subir]"
    assert word_by_word(["a rose"], "en", "es")[0].text == "a rose [rosa]"


def test_a_translation_is_explained_by_all_that_it_means():
    alternatives = {"unemployment": 0.5, "dog": 0.4, "qqzz": 0.1}
    group = Group(alternatives, source="paro", guesses=frozenset(["dog", "qqzz"]))
    given, verb = senses([group, Group({"rose": 1.0}, source="subida")], "en", "es", "es")
    assert given["unemployment"].startswith("paro, desempleo")
    assert given["dog"].startswith("perro") and "qqzz" not in given
    assert verb["rose"].startswith("subida")
