import struct
from datetime import date

import pytest

from clir.model import ClirError

END, NONE = 0xFFFFFFFE, 0xFFFFFFFF


def compound(tree):
    """A compound file ([MS-CFB]) of nested dicts, whose streams all lie in the mini stream."""
    entries, mini, mini_chains = [], bytearray(), []

    def chain(first, count):
        return [*range(first + 1, first + count), END]

    def add(name, node, kind):
        entry = {"name": name, "kind": kind, "right": NONE, "child": NONE, "start": 0, "size": 0}
        entries.append(entry)
        if kind == 2:
            entry.update(start=len(mini_chains), size=len(node))
            mini.extend(node + bytes(-len(node) % 64))
            mini_chains.extend(chain(len(mini_chains), -(-len(node) // 64)))
            return entry
        last, link = entry, "child"
        for key, value in node.items():
            last[link] = len(entries)
            last, link = add(key, value, 1 if isinstance(value, dict) else 2), "right"
        return entry

    def sectors(data):
        return data + bytes(-len(data) % 512)

    def table(numbers):
        return struct.pack("<128I", *numbers, *[NONE] * (128 - len(numbers)))

    root = add("Root Entry", tree, 5)
    listing = -(-len(entries) // 4)
    root.update(start=2 + listing, size=len(mini))
    directory = b"".join(
        struct.pack(
            "<64sHBB3I36xIQ",
            *(e["name"].encode("utf-16-le"), 2 * len(e["name"]) + 2, e["kind"], 1),
            *(NONE, e["right"], e["child"], e["start"], e["size"]),
        )
        for e in entries
    )
    chains = [END - 1, END, *chain(2, listing), *chain(2 + listing, -(-len(mini) // 512))]
    signature = bytes.fromhex("d0cf11e0a1b11ae1")
    fields = (0x3E, 3, 0xFFFE, 9, 6, 0, 1, 2, 0, 4096, 1, 1, END, 0, 0)
    header = struct.pack("<8s16x5H6x10I", signature, *fields).ljust(512, b"\xff")
    return header + table(chains) + table(mini_chains) + sectors(directory) + sectors(bytes(mini))


def storage(header, numbers, **texts):
    """Each text is named for its property, as p0037."""
    listed = b"".join(struct.pack("<2xH4xQ", *number) for number in numbers.items())
    streams = {"__properties_version1.0": bytes(header) + listed}
    for key, value in texts.items():
        wide = isinstance(value, str)
        name = f"__substg1.0_{key[1:]}{'001F' if wide else ''}"
        streams[name] = value.encode("utf-16-le") if wide else value
    return streams


def test_an_outlook_message(read):
    sent = (date(2024, 3, 15) - date(1601, 1, 1)).days * 86_400 * 10**7
    inner = storage(24, {0x3FFD: 1251}, p0037001E=b"\xff", p10130102=b"<p>inner</p>")
    message = storage(32, {0x39: sent}, p0037="Año", p1000="a\r\nb", p0C1A="Ana", p5D01="a@b.c") | {
        "__recip_version1.0_#00000000": storage(8, {0xC15: 2}, p3001="Luis", p3003="/O=EXCHANGE"),
        "__attach_version1.0_#00000000": storage(8, {}, p3707="x.txt", p37010102=b"attached"),
        "__attach_version1.0_#00000001": storage(8, {}) | {"__substg1.0_3701000D": inner},
    }
    found = read(compound(message), "a.msg")
    assert [(id, d.title, d.text, d.date) for id, d in found.items()] == [
        ("a.msg", "Año", "a\nb", date(2024, 3, 15)),
        ("a.msg/x.txt", "", "attached", date(2024, 3, 15)),
        ("a.msg/message 2", "я", "inner", date(2024, 3, 15)),
    ]
    assert found["a.msg"].metadata == {"type": "mail", "from": ["Ana <a@b.c>"], "cc": ["Luis"]}


def test_an_old_word_file(read):
    narrow, wide = "Año \x13 HYPERLINK x\x14link\x15\r", "мир\a"
    main = struct.pack("<2xH", 0xC1).ljust(512, b"\0") + narrow.encode("cp1252").ljust(64)
    bounds = (0, len(narrow), len(narrow + wide))
    pieces = struct.pack("<BI3I2xI2x2xI2x", 2, 28, *bounds, 1 << 30 | 1024, 576)
    streams = {"WordDocument": main + wide.encode("utf-16-le"), "0Table": pieces}
    assert read(compound(streams), "a.doc")["a.doc"].text == "Año link\n\nмир"


def test_an_old_workbook(read):
    """The records are those of [MS-XLS] 2.4. Format 14 is a date's."""
    pytest.importorskip("python_calamine")

    def record(kind, data=b""):
        return struct.pack("<2H", kind, len(data)) + data

    def substream(kind, *records):
        return b"".join([record(0x809, struct.pack("<2H12x", 0x600, kind)), *records, record(0xA)])

    def cell(row, column, value, style=0):
        place = struct.pack("<3H", row, column, style)
        if isinstance(value, str):
            text = struct.pack("<HB", len(value), 1) + value.encode("utf-16-le")
            return record(0x204, place + text)
        return record(0x203, place + struct.pack("<d", value))

    def heading(sheet_offset):
        styles = [record(0xE0, struct.pack("<2xH16x", format)) for format in (0, 14)]
        return substream(
            0x5, *styles, record(0x85, struct.pack("<I2xBx4s", sheet_offset, 4, b"2019"))
        )

    cells = [cell(0, column, name) for column, name in enumerate(["Date", "Payee", "Sum"])]
    cells += [cell(1, 0, 43509, style=1), cell(1, 1, "Núñez"), cell(1, 2, 12000)]
    found = read(
        compound({"Workbook": heading(len(heading(0))) + substream(0x10, *cells)}), "a.xls"
    )
    assert [(id, d.text, d.date, d.metadata["type"]) for id, d in found.items()] == [
        ("a.xls/2019:1", "Date: 2019-02-13\nPayee: Núñez\nSum: 12000", date(2019, 2, 13), "xls")
    ]


def test_a_file_with_a_password(read):
    with pytest.raises(ClirError, match="has a password"):
        read(compound({"EncryptedPackage": b"x"}), "a.docx")
