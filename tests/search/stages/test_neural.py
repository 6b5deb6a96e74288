import os

import pytest

from clir import ClirError, Index
from clir.neural.encoder import encoder_for
from clir.neural.models import SENTENCE_MODEL

pytestmark = pytest.mark.skipif("CLIR_TEST_NEURAL" not in os.environ, reason="downloads a model")

TEXTS = {
    "river": "The anglers sat on the bank of the river and waited for a fish.",
    "money": "The bank approved the loan and raised the interest on mortgages.",
    "pet": "My puppy barks at the postman.",
    "empty": "",
}


@pytest.fixture
def embedded(tmp_path):
    return Index.build(tmp_path, TEXTS.items(), "en", embed=True)


@pytest.mark.parametrize("model", [True, SENTENCE_MODEL])
def test_reranking_tells_senses_apart(tmp_path, model):
    index = Index.build(tmp_path, TEXTS.items(), "en")
    assert index.search("bank, pescar en el agua", rerank=model).ids == ["river", "money"]
    assert index.search("bank, pedir un crédito", rerank=model).ids == ["money", "river"]


def test_documents_in_other_languages_are_reranked_too():
    texts = {"río": "Se sentó en un banco del parque.", "dinero": "El banco subió las hipotecas."}
    index = Index.in_memory(texts.items(), "es")
    assert index.search("banco, to ask for a loan", "es", rerank=True).ids[0] == "dinero"
    assert index.search("banco, to sit in a garden", "es", rerank=True).ids[0] == "río"


def test_both_default_models_are_explained_as_one_gain():
    results = Index.in_memory(TEXTS.items(), "en").search("bank loan", "en", rerank=True)
    for hit in results:
        groups, bonus = results.explain(hit)
        assert sum(part for _, part in groups) + bonus == pytest.approx(hit.score)


def test_stored_vectors_find_what_shares_no_word(embedded):
    assert embedded.search("perro que ladra").ids[0] == "pet"
    assert embedded.search("perro que ladra", vectors=False).ids == []
    assert embedded.search("¿?").ids == []


def test_stored_vectors_choose_the_page(tmp_path):
    pages = ["Oil is dear.", TEXTS["money"], "", TEXTS["pet"], TEXTS["river"]]
    index = Index.build(tmp_path, [("book", "\f".join(pages)), ("note", "Rain.")], "en", embed=True)
    queries = {"perro que ladra": 4, "bank, pescar en el agua": 5, "bank, pedir un crédito": 2}
    assert {query: index.search(query)[0].page for query in queries} == queries


def test_the_vectors_name_their_models_revision(embedded):
    name, _, revision = embedded.engines[0].vectors.model.partition("@")
    assert (name, len(revision)) == (SENTENCE_MODEL, 40)


def test_vectors_follow_appends_deletes_and_compaction(embedded):
    embedded.append([("cat", "A kitten drinks milk.")])
    embedded.delete("pet")
    before = embedded.search("gato")
    embedded.compact()
    after = embedded.search("gato")
    assert before.ids[0] == "cat"
    assert "pet" not in before.ids
    assert (after.ids, after.scores.tolist()) == (before.ids, pytest.approx(before.scores))


def test_no_text_is_lost_to_the_models_length_limit():
    encoder, text = encoder_for(SENTENCE_MODEL), " ".join(f"word{n}" for n in range(400))
    (passages,) = encoder.sentences([text])
    assert "".join(passages) == text
    assert max(map(len, encoder._model.tokenizer(passages)["input_ids"])) <= 128


def test_a_folder_without_a_model_is_an_error(tmp_path):
    with pytest.raises(ClirError, match="cannot load the model"):
        Index.build(tmp_path / "index", TEXTS.items(), "en", embed=str(tmp_path))


def test_the_commands_take_a_model_or_none(cli, tmp_path):
    (tmp_path / "d.tsv").write_text("id\ttext\na\tMy puppy barks.\nb\tOil is dear.\n")
    assert cli("index", tmp_path / "i", tmp_path / "d.tsv", "--embed", "--lang", "en").status == 0
    assert SENTENCE_MODEL in cli("info", tmp_path / "i").out
    assert "puppy" in cli("search", tmp_path / "i", "cachorro", "--from", "es", "--rerank").out


def test_a_cross_encoder_chooses_the_page_that_answers():
    pages = [
        "The tower, the tower! How tall is a tower?",
        "Rain.",
        "The Eiffel tower rises 330 metres.",
    ]
    index = Index.in_memory([("book", "\f".join(pages))], "en")
    assert index.search("How tall is the Eiffel tower?", "en")[0].page == 1
    hit = index.search("How tall is the Eiffel tower?", "en", rerank=True)[0]
    assert (hit.page, hit.gains["neural"] > 0) == (3, True)
    assert index.search("¿?", rerank=True).ids == []
