"""Word, PowerPoint, OpenDocument, EPUB, RTF and spreadsheets, from the least that each requires."""

from datetime import date

import pytest

from clir.formats.io import limits
from clir.model import ClirError

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
CORE = "<p><title>Año</title><creator>Ana</creator><created>2024-03-15T10:00:00Z</created></p>"
RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODF = "urn:oasis:names:tc:opendocument:xmlns"
MANIFEST = {"META-INF/manifest.xml": "<manifest/>"}


def links(**targets):
    listed = "".join(f'<Relationship Id="{key}" Target="{to}"/>' for key, to in targets.items())
    return f"<Relationships>{listed}</Relationships>"


def properties(document):
    return document.title, document.date, document.metadata["author"], document.metadata["type"]


@pytest.mark.parametrize("namespace", [WORD, "http://purl.oclc.org/ooxml/wordprocessingml/main"])
def test_word(read, zipped, namespace):
    body = (
        "<p><pPr><tabs><tab/></tabs></pPr><r><t>El ni</t></r><del><r><delText>x</delText></r></del>"
        "<ins><r><t>ño</t><br/><instrText>PAGE</instrText><t>llegó</t></r></ins></p>"
        "<tbl><tr><tc><p><r><t>celda</t></r></p></tc></tr></tbl><p><r><Choice><p><r><t>caja</t></r>"
        "</p></Choice><Fallback><p><r><t>caja</t></r></p></Fallback></r></p>"
    )
    parts = {"document": body} | {
        name: f"<p><r><t>{name[:4]}</t></r></p>"
        for name in ("comments", "footer1", "header1", "header2")
    }
    members = {f"word/{n}.xml": f'<d xmlns="{namespace}">{xml}</d>' for n, xml in parts.items()}
    [document] = read(zipped(members | {"docProps/core.xml": CORE}), "a.dat").values()
    assert document.text == "El niño\nllegó\n\ncelda\n\ncaja\n\ncomm\n\nfoot\n\nhead"
    assert properties(document) == ("Año", date(2024, 3, 15), "Ana", "docx")


def test_a_package_that_unpacks_past_the_limit(read, zipped, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1 << 20)
    with pytest.raises(ClirError, match="unpacked, is over the limit"):
        read(zipped({"word/document.xml": " " * (2 << 20)}), "a.docx")


def test_slides_are_pages_in_the_order_of_the_show(read, zipped):
    order = "".join(f'<sldId id="1" r:id="{key}"/>' for key in "cba")
    members = {
        "ppt/presentation.xml": f'<p xmlns:r="r"><sldIdLst>{order}</sldIdLst></p>',
        "ppt/_rels/presentation.xml.rels": links(a="s/1.xml", b="/ppt/s/2.xml", c="s/3.xml"),
        "ppt/s/1.xml": "<s><p><t>last</t></p></s>",
        "ppt/s/2.xml": "<s><p><t>second</t></p></s>",
        "ppt/s/3.xml": "<s/>",
        "ppt/s/_rels/2.xml.rels": links(a="../notesSlides/n.xml"),
        "ppt/notesSlides/n.xml": "<s><p><t>note</t><fld><t>2</t></fld></p></s>",
    }
    assert read(zipped(members), "a.pptx")["a.pptx"].text == "\fsecond\n\nnote\flast\f"


@pytest.mark.parametrize(
    ("kind", "type", "body", "text"),
    [
        (
            "text",
            "odt",
            "<tracked-changes><p>x</p></tracked-changes><h>ni<span>ño</span></h><p>a<s/>b</p>",
            "niño\n\na b\n\nhead",
        ),
        ("presentation", "odp", "<page/><page><p>dos</p></page>", "\fdos\f"),
    ],
)
def test_opendocument(read, zipped, kind, type, body, text):
    members = MANIFEST | {
        "mimetype": f"application/vnd.oasis.opendocument.{kind}",
        "content.xml": f'<d xmlns="{ODF}"><body><{kind}>{body}</{kind}></body></d>',
        "styles.xml": "<d><master-styles><m><header><p>head</p></header></m></master-styles></d>",
        "meta.xml": CORE.replace("created", "creation-date"),
    }
    [document] = read(zipped(members), f"a.{type}").values()
    assert (document.text, *properties(document)) == (text, "Año", date(2024, 3, 15), "Ana", type)
    with pytest.raises(ClirError, match="has a password"):
        read(zipped(members | {"META-INF/manifest.xml": "<encryption-data/>"}), f"a.{type}")


def test_a_book(read, zipped):
    items = '<item id="a" href="a%20b.html"/><item id="b" href="../b.html"/>'
    members = {
        "META-INF/container.xml": '<c><rootfile full-path="o/book.opf"/></c>',
        "o/book.opf": f'<package>{CORE}{items}<itemref idref="b"/><itemref idref="a"/></package>',
        "o/a b.html": "<p>도서관</p>",
        "b.html": "<p>uno</p>".encode("utf-16"),
    }
    [book] = read(zipped(members), "a.epub").values()
    assert (book.text, *properties(book)) == (
        "uno\n\n도서관",
        "Año",
        date(2024, 3, 15),
        "Ana",
        "epub",
    )


def test_rich_text(read):
    rtf = (
        rb"{\rtf1\ansi\ansicpg1251{\info{\title \'ff}{\author Ana}{\creatim\yr2024\mo3\dy15}}"
        rb"{\header head}\'ec\'e8" b"\xf0" rb" \u-10179?\u-8704?{\*\footnote note}\par}"
    )  # fmt: skip
    [document] = read(rtf, "a.doc").values()
    assert document.text.split() == ["head", "мир", "😀", "note"]
    assert properties(document) == ("я", date(2024, 3, 15), "Ana", "rtf")


def test_a_workbook_is_a_document_a_row(read, zipped):
    pytest.importorskip("python_calamine")

    def row(number, *values):
        cells = (
            f'<c r="{column}{number}" t="inlineStr"><is><t>{value}</t></is></c>'
            if isinstance(value, str)
            else f'<c r="{column}{number}"><v>{value}</v></c>'
            for column, value in zip("BCD", values, strict=False)
        )
        return f'<row r="{number}">{"".join(cells)}</row>'

    rows = row(2, "Payments") + row(4, "Payee", "Sum", "Rate") + row(5, "Orosia", 12000, 0.1 + 0.2)
    sheets = '<sheet name="2024" sheetId="1" r:id="a"/><sheet name="Blank" sheetId="2" r:id="b"/>'
    members = {
        "_rels/.rels": links(a="xl/workbook.xml").replace(
            "Id=", f'Type="{RELATED}/officeDocument" Id='
        ),
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATED}"><sheets>{sheets}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(a="worksheets/1.xml", b="worksheets/2.xml").replace(
            "Id=", f'Type="{RELATED}/worksheet" Id='
        ),
        "xl/worksheets/1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        "xl/worksheets/2.xml": "<worksheet><sheetData/></worksheet>",
        "xl/comments1.xml": "<c><comment><text><r><t>Check this</t></r></text></comment></c>",
        "docProps/core.xml": CORE,
    }
    found = read(zipped(members), "a.xlsx")
    assert {id: d.text for id, d in found.items()} == {
        "a.xlsx/2024:1": "Payee: Orosia\nSum: 12000\nRate: 0.3",
        "a.xlsx": "Check this",
    }
    first = found["a.xlsx/2024:1"]
    assert properties(first) == ("", date(2024, 3, 15), "Ana", "xlsx")
    assert first.line == 5 and "Payments" in first.keywords


def test_an_opendocument_spreadsheet(read, zipped):
    pytest.importorskip("python_calamine")
    words = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    day = (
        '<table:table-cell office:value-type="date" office:date-value="2019-02-13">'
        "<office:annotation><text:p>Check this</text:p></office:annotation></table:table-cell>"
    )
    rows = [words.format("Date") + words.format("Payee"), day + words.format("Orosia")]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    members = MANIFEST | {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "content.xml": f'<d {spaces}><table:table table:name="A">{table}</table:table></d>',
    }
    row, remarks = read(zipped(members), "a.ods").values()
    assert (row.id, remarks.id, remarks.text) == ("a.ods/A:1", "a.ods", "Check this")
    assert (row.text, row.date) == ("Date: 2019-02-13\nPayee: Orosia", date(2019, 2, 13))
