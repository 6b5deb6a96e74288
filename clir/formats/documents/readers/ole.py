"""Microsoft's compound files: Outlook's messages, and Word and Excel files from before 2007."""

import datetime
import re
import struct
from collections.abc import Iterator

from olefile import OleFileIO

from clir.formats.documents.content import Content
from clir.formats.documents.readers.outlook import read_message
from clir.formats.documents.readers.sheets import read_sheets
from clir.formats.documents.skipping import Reason, Unread, has_password
from clir.formats.documents.source import Part, Source
from clir.formats.io import limits
from clir.model import Document

_FIELD_CODE = re.compile("\x13[^\x13-\x15]*+[\x14\x15]")  # such as HYPERLINK, before what it shows
# Word's signs for a paragraph, a cell, a line, a page and hyphens. The others stand for objects.
_SIGNS = dict.fromkeys(range(32), "") | str.maketrans(
    {"\r": "\n\n", "\a": "\n\n", "\v": "\n", "\f": "\n\n", "\t": "\t", "\x1e": "-"}
)


def read(content: Content, source: Source) -> Iterator[Document | Part]:
    with OleFileIO(file := content.seekable()) as ole:
        if ole.exists("__properties_version1.0"):
            yield from read_message(ole, [], source.of_type("mail"))
        elif ole.exists("WordDocument"):
            yield source.of_type("doc").document(_word_text(ole, source), *_properties(ole))
        elif ole.exists("Workbook") or ole.exists("Book"):
            yield from read_sheets(file, source.of_type("xls"), *_properties(ole)[1:])
        elif ole.exists("EncryptedPackage"):
            raise has_password()
        else:
            cause = "clir does not read this old Office format; save it in a newer one, or as PDF"
            raise Unread(Reason.FORMAT, cause)


def _properties(ole: OleFileIO) -> tuple[str, datetime.date | None, dict[str, str]]:
    about = ole.get_metadata()
    encoding = f"cp{(about.codepage or 1252) & 0xFFFF}".replace("cp10000", "mac-roman")

    def text(value: bytes | str | None) -> str:
        return value.decode(encoding, "replace") if isinstance(value, bytes) else value or ""

    created = about.create_time.date() if about.create_time else None
    date = created if created and created.year > 1601 else None  # which is Windows's zero
    return text(about.title), date, {"author": text(about.author)}


def _word_text(ole: OleFileIO, source: Source) -> str:
    """The pieces of the text, notes and headers, as [MS-DOC] 2.4.1 says to collect them."""
    main = ole.openstream("WordDocument").read()
    version, flags = struct.unpack_from("<2xH6xH", main)
    if flags & 0x100:  # fEncrypted
        raise has_password()
    if version < 0xC0:
        raise Unread(Reason.FORMAT, "this is from before Word 97; save it in a newer format")
    table = ole.openstream("1Table" if flags & 0x200 else "0Table").read()
    [place] = struct.unpack_from("<I", main, 0x1A2)  # fcClx
    while table[place] == 1:  # formatting, which comes before the list of pieces
        place += 3 + struct.unpack_from("<H", table, place + 1)[0]
    count = (struct.unpack_from("<I", table, place + 1)[0] - 4) // 12
    bounds = struct.unpack_from(f"<{count + 1}I", table, place + 5)
    if bounds[-1] > limits.MAX_BYTES:
        raise limits.too_large("this file's text", source.path)
    pieces = []
    for number in range(count):
        [offset] = struct.unpack_from("<2xI", table, place + 9 + 4 * count + 8 * number)
        length, narrow = bounds[number + 1] - bounds[number], offset & 1 << 30
        start = (offset - narrow) // 2 if narrow else offset
        data = main[start : start + (length if narrow else 2 * length)]
        pieces.append(data.decode("cp1252" if narrow else "utf-16-le", "replace"))
    return re.sub("\n{3,}", "\n\n", _FIELD_CODE.sub("", "".join(pieces)).translate(_SIGNS))
