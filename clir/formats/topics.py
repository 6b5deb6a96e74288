"""Topics: TREC and CLEF markup, tables, and JSON."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from clir.formats import markup
from clir.formats.files import FilePath
from clir.formats.json_records import looks_like_json, read_objects
from clir.formats.tables import check_order, find_layout, fitted, read_rows
from clir.formats.text import Block, numbered_lines, peek, read_blocks, whole_text
from clir.formats.values import TOPIC_IDS, clean_id, field_key, shown
from clir.model import ClirError, Topic

Entry = tuple[int, Mapping[str, object]]  # its first line, and its values by field key

FIELDS = {
    "title": ("title", "query", "question", "text", "topic", "titulo", "consulta", "texto"),
    "desc": ("desc", "description", "descripcion"),
    "narr": ("narr", "narrative", "narrativa"),
}
_KEYS = frozenset(key for keys in (TOPIC_IDS, *FIELDS.values()) for key in keys)
_LABEL = re.compile(r"\A\s*(number|topic|title|description|narrative)\s*:", re.IGNORECASE)
_LANGUAGE = re.compile(r"\A[a-z]{1,2}-")
_NUMBERED = re.compile(r"\s*([\w/-]*?\d[\w./-]*?)(?:[.)]? |:)\s*(.*)")
_CONTAINERS = ("top", "topic", "query")
_INLINE = ("a", "b", "br", "em", "i", "p", "span", "strong", "sub", "sup", "u")


def read_topics(
    path: FilePath, fields: str | Sequence[str] = ("title", "desc"), encoding: str | None = None
) -> list[Topic]:
    """The topics in a file, with those of `fields` (title, desc, narr) that they have."""
    wanted = _field_names(fields)
    topics: dict[str, Topic] = {}
    lines: dict[str, int] = {}
    present: dict[str, None] = {}
    for line, id, texts in _topics(_entries(*peek(read_blocks(path, encoding)), path), path):
        if id in topics:
            message = f"topic {shown(id)} is also on line {lines[id]}; give each topic its own id"
            raise ClirError(message, path, line)
        topics[id], lines[id] = Topic({f: texts[f] for f in wanted if f in texts}, id), line
        present |= dict.fromkeys(texts)
    if not present:
        raise ClirError(
            "there are no topics here; give TREC or CLEF topics, JSON Lines, "
            "or lines of `id TAB text`",
            path,
        )
    empty = [id for id, topic in topics.items() if not topic.fields]
    if len(empty) == len(topics):
        message = f"no topic has a {' or '.join(wanted)}; use --fields {','.join(present)}"
        raise ClirError(message, path)
    if empty:
        note = f"{len(empty)} of the topics have no {' or '.join(wanted)}, such as {empty[0]}."
        logging.getLogger("clir").warning("%s: %s", path, note)
    return list(topics.values())


def read_topic_ids(path: FilePath, encoding: str | None = None) -> list[str]:
    """From a file of topics, or of nothing but their ids, one a line."""
    head, blocks = peek(read_blocks(path, encoding))
    if re.fullmatch(rb"(\s*+[^\s<{\[,;]++[ \t]*+\n)++\s*", head.data):
        return whole_text(blocks, path).split()
    return [id for _, id, _ in _topics(_entries(head, blocks, path), path)]


def _topics(entries: Iterator[Entry], path: FilePath) -> Iterator[tuple[int, str, dict[str, str]]]:
    for line, values in entries:
        try:
            yield line, *_identified(values)
        except ValueError as error:
            raise ClirError(str(error), path, line) from None


def _field_names(fields: str | Sequence[str]) -> list[str]:
    names = {key: field for field, keys in FIELDS.items() for key in keys}
    given = fields.split(",") if isinstance(fields, str) else fields
    if not given or any(field_key(name) not in names for name in given):
        raise ClirError(f"unknown topic fields {','.join(given)!r}; choose from title, desc, narr")
    return list(dict.fromkeys(names[field_key(name)] for name in given))


def _identified(values: Mapping[str, object]) -> tuple[str, dict[str, str]]:
    id_key = next((key for key in TOPIC_IDS if key in values), None)
    if id_key is None:
        raise ValueError("this topic has no id; give it a <num>, or a field called id or qid")
    texts: dict[str, str] = {}
    known = False
    for field, keys in FIELDS.items():
        for value in (values[key] for key in keys if key in values and key != id_key):
            known = True
            if isinstance(value, list | dict):
                raise ValueError(f"the {field} of this topic is not text; make it a string")
            if value is not None and value == value and (text := " ".join(str(value).split())):
                texts.setdefault(field, unicodedata.normalize("NFC", text))
    if not known:
        raise ValueError("this topic has no text; give it a field called title, query or text")
    return clean_id(values[id_key]), texts


def _entries(head: Block, blocks: Iterator[Block], path: FilePath) -> Iterator[Entry]:
    if head.data.lstrip().startswith(b"<") or re.search(rb"(?im)^<top(ic)?\b", head.data):
        markup.refuse_entities(head, path)
        return _tagged(markup.uncommented(whole_text(blocks, path)), head.line, path)
    if looks_like_json(head):
        objects = read_objects(blocks, path)
        return ((line, {field_key(k): v for k, v in record.items()}) for line, record in objects)
    if b"\t" not in head.data and all(
        map(_NUMBERED.match, filter(str.strip, head.text().split("\n")))
    ):
        return _numbered(blocks, path)
    return _tabular(head, blocks, path)


def _tagged(text: str, line: int, path: FilePath) -> Iterator[Entry]:
    """A field runs to the next tag, so it makes no difference whether tags are closed."""
    text = markup.TAG.sub(lambda tag: " " if tag[2].lower() in _INLINE else tag[0], text)
    container, start, key, place = "", 0, "", 0
    values: dict[str, object] = {}
    for tag in markup.TAG.finditer(f"{text}<end>"):
        if key and not values.get(key):
            values[key] = _LABEL.sub("", markup.plain(text[place : tag.start()])).strip()
        line += text.count("\n", place, tag.start())
        closing, name, key, place = tag[1], tag[2].lower(), "", tag.end()
        container = container or (name if name in _CONTAINERS else "")
        if name == container or place > len(text):
            if start:
                yield start, values
            start = line if name == container and not closing else 0
            values = {k: v for k, v in markup.attributes(tag[3]).items() if k in _KEYS}
            key = "text" if start and not text[place : text.find("<", place)].isspace() else ""
        elif not closing and (name := field_key(_LANGUAGE.sub("", name))) in _KEYS:
            if name in TOPIC_IDS[:-1] and container and (not start or values.get(name)):
                message = f"this <{tag[2]}> starts a topic, so put <{container}> before it"
                raise ClirError(message, path, line)
            key = name
        line += tag[0].count("\n")


def _numbered(blocks: Iterator[Block], path: FilePath) -> Iterator[Entry]:
    """As typed by hand: an id with a digit in it, a space or colon, and the text."""
    for number, line in numbered_lines(blocks):
        if parts := _NUMBERED.match(line):
            yield number, {"id": parts[1], "title": parts[2]}
        elif line.strip():
            raise ClirError("this line has no id; write it as `id TAB text`", path, number)


def _tabular(head: Block, blocks: Iterator[Block], path: FilePath) -> Iterator[Entry]:
    layout = find_layout(head, _is_header, "\t;,|")
    keys = [field_key(name) for name in layout.header]
    if keys and set(keys).isdisjoint(TOPIC_IDS):
        keys[0] = "id"
    elif keys and len(_KEYS.intersection(keys)) < 2 and not any(keys[2:]):
        keys[1] = "title"
    for line, cells in read_rows(blocks, layout, path):
        try:
            if keys:
                values = dict(zip(keys, fitted(cells, 2, len(keys)), strict=True))
            else:
                values = _by_place(cells, layout.delimiter)
        except ValueError as error:
            raise ClirError(str(error), path, line) from None
        yield line, values


def _by_place(cells: list[str], delimiter: str) -> dict[str, str]:
    if len(cells) < 2 or (" " in cells[0] and (delimiter != "\t" or not cells[1])):
        raise ValueError("write each topic on one line, as `id TAB text`")
    check_order(*cells[:2])
    # A comma may be part of the text, so only tabs can part it into more fields.
    cells = fitted(cells, 2, 4 if delimiter == "\t" else 2)
    return dict(zip(("id", *FIELDS), cells, strict=False))


def _is_header(keys: list[str]) -> bool:
    if len(keys) < 2:
        return False
    named = len(_KEYS.intersection(keys)) >= 2 and not set(keys).isdisjoint(TOPIC_IDS)
    return (
        named
        or keys[0] in TOPIC_IDS
        or (keys[1] in FIELDS["title"] and len(keys[0]) > 2 and keys[0].isalpha())
    )
