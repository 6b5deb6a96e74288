import io
from email.message import EmailMessage
from zipfile import ZipFile

import pytest

from clir import ClirError, Document, Index, ReadOptions, read_documents

SPANISH = [("a", "Las huelgas de los trabajadores del ferrocarril paralizaron todo el país")]
ENGLISH = [("b", "The strikes of the railway workers brought the whole country to a halt")]


@pytest.mark.parametrize("language", ["es", "auto"])
def test_an_update_corrects_the_language(language):
    index = Index.build("ix", SPANISH, "en")
    assert index.append(SPANISH, language, update=True).replaced == 1
    assert (index.languages, index.search("huelga").ids) == (["es"], ["a"])


def test_an_append_refuses_another_language():
    with pytest.raises(ClirError, match=r"holds 'a' in English.*--update"):
        Index.build("ix", SPANISH, "en").append(SPANISH, "es")


@pytest.mark.parametrize(("built", "languages"), [("auto", ["en", "es"]), ("en", ["en"])])
def test_an_append_goes_on_as_the_index_was_built(built, languages):
    index = Index.build("ix", ENGLISH, built)
    index.append(SPANISH)
    assert index.languages == languages


def test_a_changed_field_is_a_changed_document():
    index = Index.build("ix", [Document("a", "river", metadata={"tenant": "x"})], "en")
    moved = [Document("a", "river", metadata={"tenant": "y"})]
    with pytest.raises(ClirError, match="another version"):
        index.append(moved)
    assert index.append(moved, update=True).replaced == 1
    assert index.documents(["a"]) == moved


def test_a_text_given_again_keeps_its_file(write):
    write({"a.txt": "river"})
    index = Index.build("ix", "a.txt", "en")
    assert index.append([("a.txt", "river")]).unchanged == 1
    assert index.documents(["a.txt"])[0].source == "a.txt"


def test_a_file_in_two_languages_is_found_through_either(write):
    english, spanish = f"{ENGLISH[0][1]}. " * 20, f"{SPANISH[0][1]}. " * 15
    write({"in/both.txt": f"{english}\f{spanish}"})
    index = Index.build("ix", "in", "auto")
    found = {hit.id: hit.page for hit in index.search("workers", "en")}
    assert found == {"both.txt": 1, "both.txt#es": 2}
    write({"in/both.txt": f"{english}\f{spanish} Fin."})
    index.append("in", update=True)
    assert (len(index), index.documents(["both.txt#es"])[0].text[-4:]) == (2, "Fin.")
    assert (index.delete("both.txt"), len(index)) == (1, 0)


def message(word):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("inner.txt", word)
        archive.writestr("rows.csv", f"id,text\n{word}-1,{word}\n")
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@b.c", word
    mail.set_content(word)
    mail.add_attachment(word, filename="note.txt")
    mail.add_attachment(packed.getvalue(), "application", "zip", filename="more.zip")
    return f"From a@b.c Mon Jan  1 10:00:00 2024\n{mail}\n"


@pytest.mark.parametrize("engine", ["builtin", "whoosh"])
def test_a_deleted_message_takes_its_attachments_and_no_others(write, texts, engine):
    write({"in/box.mbox": message("ant") + message("bee"), "in/m.eml": message("cow")})
    write({"out/m.eml": message("dog")})
    reading = read_documents(["in", "out"], ReadOptions(workers=0))
    index = Index.build("ix", reading, "en", engine=engine)
    ids = {d.title: d.id for d in index.documents(list(texts(index)))}
    assert index.delete([ids["ant"], ids["dog"], "m.eml/note.txt"]) == 3
    index.sync()
    assert sorted(texts(index).values()) == ["bee"] * 4 + ["cow"] * 3
