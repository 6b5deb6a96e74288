import gzip
import logging
import os
import subprocess
import sys
from datetime import date
from email.message import EmailMessage

import pytest

from clir.formats.documents import ReadOptions, corpus_paths, read_corpus, read_documents
from clir.model import ClirError

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names")


def texts(path, **options):
    return {d.id: d.text for d in read_documents(path, ReadOptions(**options))}


def only(path):
    [document] = read_documents(path)
    return document.title, document.text, document.date


def test_a_mixed_folder(file, tmp_path, caplog):
    caplog.set_level(logging.INFO, "clir")
    file("el niño".encode("latin-1"), "b/año 1.txt")
    file("el niño".encode("utf-16"), "b/c/LEEME")
    file(gzip.compress(b"packed"), "a.txt.gz")
    file('{"id": "j", "text": "json"}', "c.jsonl")
    file("", "empty.txt")
    file("1\tone\n2\ttwo", "list.txt")
    for hidden in [".DS_Store", ".git/config", "~$letter.docx"]:
        file("x", hidden)
    file('{"format":"clir index"}', "index/manifest.json")
    file(PNG, "b/photo.png")
    file(b"{\\rtf1 x}", "letter.rtf")
    assert list(texts(tmp_path).items()) == [
        ("a.txt.gz", "packed"),
        ("j", "json"),
        ("empty.txt", ""),
        ("list.txt", "1\tone\n2\ttwo"),
        ("b/año 1.txt", "el niño"),
        ("b/c/LEEME", "el niño"),
    ]
    assert "Skipped 4 hidden, 2 binary (1 .rtf, 1 .png)." in caplog.text


def test_binary_files_are_skipped_under_a_given_encoding_too(file, tmp_path):
    file(PNG, "photo")
    file(b"ni\xf1o", "a.txt")
    assert texts(tmp_path, encoding="latin-1") == {"a.txt": "niño"}


def test_a_file_named_by_itself(file):
    assert texts(file("x", "deep/.hidden.txt")) == {".hidden.txt": "x"}
    with pytest.raises(ClirError, match=r"photo\.png: this is a binary file"):
        texts(file(PNG, "photo.png"))


def test_nothing_to_read(tmp_path):
    with pytest.raises(ClirError, match="found no documents"):
        texts(tmp_path)
    with pytest.raises(ClirError, match="absent: there is no such file"):
        read_documents([tmp_path, tmp_path / "absent"], ReadOptions(skip_bad=True))


def test_skip_bad_lists_each_file(file, tmp_path, caplog):
    file(gzip.compress(b"cut short" * 99)[:-9], "a.txt.gz")
    file("total,year\n1,2\n", "b.csv")
    file("fine", "c.txt")
    with pytest.raises(ClirError, match=r"a\.txt\.gz: .*damaged.*--skip-bad"):
        texts(tmp_path)
    assert texts(tmp_path, skip_bad=True) == {"c.txt": "fine"}
    assert "a.txt.gz: this compressed file" in caplog.text
    assert "b.csv, line 1: cannot tell which columns" in caplog.text


@linux_only
def test_links_and_pipes(file, tmp_path, caplog):
    file("x", "real/a.txt")
    (tmp_path / "real/loop").symlink_to(tmp_path)
    (tmp_path / "up").symlink_to("..")
    (tmp_path / "alias").symlink_to("real")
    (tmp_path / "broken").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe")
    assert texts(tmp_path, skip_bad=True) == {"real/a.txt": "x"}
    assert "broken: cannot read" in caplog.text


@linux_only
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_file_names_in_any_encoding_and_locale(file, tmp_path, locale):
    for name in [b"1 ni\xf1o", "2 niño".encode(), "3 nin\u0303o".encode(), b"4 a\nb"]:
        file("año", os.fsdecode(name))
    script = (
        "import sys, clir; documents = list(clir.read_documents(sys.argv[1]));"
        "[d.source.encode() for d in documents]; print(ascii([d.id + d.text for d in documents]))"
    )
    settings = {"LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", script, tmp_path]
    output = subprocess.check_output(command, env=os.environ | settings, text=True)
    assert output.strip() == ascii(["1 niñoaño", "2 niñoaño", "3 niñoaño", "4 a%0Abaño"])


def test_a_corpus_by_language(file):
    one, two = file("x", "a/1.txt"), file("y", "b/1.txt")
    assert corpus_paths(["es:a", "EN:c:/b", "es:d"]) == {"es": ["a", "d"], "en": ["c:/b"]}
    assert read_corpus([f"es:{one}", f"en:{two}"])["en"][0].text == "y"
    with pytest.raises(ClirError, match=r"b.1\.txt: the id '1\.txt' is also in .*a.1\.txt"):
        read_corpus([f"es:{one}", f"es:{two}"])
    with pytest.raises(ClirError, match=r"LANG:FILE, as in es:news\.jsonl"):
        corpus_paths(["news.jsonl"])


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.parametrize("name", ["page.HTM", "page"])
def test_html(file, name, encoding):
    page = (
        '<!DOCTYPE html><html><head><meta charset="utf-8"><title>El\n niño</title>'
        '<meta name="date" content="2024-03-15"><style>p {}</style></head><body><!-- note -->'
        "<h1>A&ntilde;o</h1><p>Un <b>ca</b>fé &amp; té<br>hoy<script>if (a<b) x()</script>"
        "<ul><li>uno<li>dos</ul><table><tr><td>a<td>b</table>"
    )
    text = "Año\n\nUn café & té hoy\n\nuno\n\ndos\n\na b"
    assert only(file(page.encode(encoding), name)) == ("El niño", text, date(2024, 3, 15))


def test_a_very_long_paragraph(file):
    assert only(file("<p>" + "una  palabra\n" * 30_000, "a.html"))[1] == " ".join(
        ["una palabra"] * 30_000
    )


def test_other_xml_is_read_as_its_text(file):
    content = "<?xml version='1.0'?><nota><de>Ana</de><cuerpo><![CDATA[a<b]]></cuerpo></nota>"
    assert only(file(content, "a.xml")) == ("", "Ana\n\na<b", None)


def test_markdown(file):
    body = "Un *café* con [leche](http://example.org/x).\n\n- uno\n\n|a|b|\n|-|-|\n|c|d|\n"
    text = "Un café con leche.\n\nuno\n\na b\n\nc d"
    assert only(file(f"# El niño\n\n{body}", "a.md")) == ("El niño", text, None)
    front = '---\ntitle: "Año"\ndate: 2024-03-15\n---\n'
    assert only(file(front + body, "a.md")) == ("Año", text, date(2024, 3, 15))


def letter(text="El niño llegó.", **content):
    message = EmailMessage()
    message["From"], message["Subject"] = "ana@example.org", "Año nuevo"
    message["Date"] = "Fri, 15 Mar 2024 23:30:00 -0800"
    message.set_content(text, **content)
    return message


LETTER = ("Año nuevo", "El niño llegó.", date(2024, 3, 15))


@pytest.mark.parametrize("transfer", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "latin-1"])
def test_mail(file, transfer, charset):
    message = letter(cte=transfer, charset=charset)
    message.add_alternative("<p>El niño llegó.</p>", subtype="html")
    message.add_attachment("other words", filename="a.txt")
    assert only(file(bytes(message), "a.eml")) == LETTER


def test_mail_in_html_with_a_wrong_charset_and_no_suffix(file):
    message = bytes(
        letter("<p>El <b>niño</b> llegó.", subtype="html", charset="latin-1", cte="8bit")
    )
    assert only(file(message.replace(b"iso-8859-1", b"utf-8"), "cur/171050")) == LETTER


def test_mail_whose_boundary_is_missing(file):
    assert only(file("Content-Type: multipart/mixed; boundary=b\n\nHola", "a.eml"))[1] == "Hola"


def test_a_mailbox(file):
    start = b"From ana@example.org Fri Mar 15 10:00:00 2024\n"
    path = file(start + bytes(letter()) + b"\n" + start + bytes(letter("From here on.")), "inbox")
    assert texts(path) == {"inbox#1": "El niño llegó.", "inbox#2": "From here on."}
