"""Finds the operators in a typed query, with Whoosh's parser. Whatever else it holds stays text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from clir.model import Filter, Role
from clir.search.errors import BadQuery
from clir.search.fields import Fields

# An operator starts a word, so "post-war", "C++" and 15" hold none.
_START = r"(?<![^\s(¿¡])"
_AFTER_SIGN = rf"(?:{_START}|(?<={_START}[-+]))"
_UNSPACED = r"\u0e00-\u0eff\u3000-\u9fff\uac00-\ud7af\uff00-\uffef"  # where quotes touch words
# A number's sign is no operator, but a year has none. In "-an aside-" the hyphens are dashes.
_OPERAND = r"""(?==?"|=\w|[^\W\d]|(?:19|20)\d\d(?![.,]?\w)|\([^()]* OR )"""
_ASIDE = r"(?!(?:(?!\s-)[^\n]){1,200}?\w-(?![\w\"]))"
_PLUS, _MINUS = rf"{_START}\+{_OPERAND}", rf"{_START}-{_OPERAND}{_ASIDE}"
_VERBATIM = rf"""{_AFTER_SIGN}(?P<text>=)(?=[\w"])"""
_PHRASE = (
    rf"""(?:{_START}|(?<=[-+=:'’{_UNSPACED}]))"(?P<text>[^"]+)"(?![^\W{_UNSPACED}])(?P<slop>)"""
)
_FIELD = re.compile(rf"{_AFTER_SIGN}(\w[\w.-]*):(?=\S)")
_DATED = r"(?=(?:\[(?i:to +)?|\.\.|\")?\d)"  # "date:" before a word is text
_RANGE = r"(?<=:)(?P<open>\[)(?P<start>[\d-]+ +)?(?i:to)(?P<end> +[\d-]+)?(?P<close>])"
_ANY_OPERATOR = re.compile(rf'{_START}[-+=]\S|"|\sOR\s')
_AS_TYPED = str.maketrans("“”„«»「」『』：", '""""""""":')  # by keyboards and word processors
_ENDING = ".,;?!)"  # punctuation after a field's value


class Clause(NamedTuple):
    """A word or phrase under an operator, and where it starts in the query."""

    text: str
    start: int
    role: Role
    verbatim: bool
    quoted: bool = False
    joined: bool = False  # by OR to the clause before, so that either will do


class Parsed(NamedTuple):
    """`rest` is the query with spaces in place of its clauses and filters."""

    rest: str
    clauses: tuple[Clause, ...] = ()
    filter: Filter = Filter()

    @property
    def words(self) -> str:
        """The text that is to be translated."""
        return " ".join([self.rest, *(one.text for one in self.clauses if not one.verbatim)])


class _Operand(NamedTuple):
    """A word, phrase or range, with what stands before it: + - = ( and a field's name."""

    text: str
    text_start: int
    span: tuple[int, int]
    quoted: bool
    signs: str
    field: str


def parse(text: str, fields: Fields | None = None) -> Parsed:
    """`NAME:` is an operator if `fields` knows the name."""
    straight, fields = text.translate(_AS_TYPED), fields or Fields()
    names = {name: field for name in _FIELD.findall(straight) if (field := fields.named(name))}
    if not (names or _ANY_OPERATOR.search(straight)):
        return Parsed(text)
    rest, clauses, conditions = list(text), list[Clause](), Filter()
    for run in _runs(list(_operands(straight, _parser(frozenset(names.items()))))):
        if any(operand.field for operand in run):
            conditions &= _filter(run, fields)
        elif len(run) > 1 or run[0].quoted or run[0].signs.strip("("):
            clauses += _clauses(run)
        else:
            continue
        start, end = run[0].span[0], run[-1].span[1]
        rest[start:end] = " " * (end - start)
    return Parsed("".join(rest), tuple(clauses), conditions)


def _operands(text: str, parser: Any) -> Iterator[_Operand]:
    signs, field, start = "", "", None
    for node in parser.tag(text):
        kind, typed = type(node).__name__, text[node.startchar : node.endchar]
        start = node.startchar if start is None else start
        if kind in ("Plus", "Minus") or typed in ("=", "("):
            signs += typed
        elif kind == "FieldnameNode":
            field = node.fieldname
        else:
            quoted, span = kind == "PhraseNode", (start, node.endchar)
            if kind == "RangeNode":
                words = f"{node.start or ''}..{node.end or ''}".replace(" ", "")
                yield _Operand(words, node.startchar, span, False, signs, field)
            elif node.has_text:
                opens = typed.startswith("(")
                words = node.text if quoted else typed[opens:].removesuffix(")")
                text_start = node.startchar + (quoted or opens)
                yield _Operand(words, text_start, span, quoted, signs + "(" * opens, field)
            signs, field, start = "", "", None


def _runs(operands: list[_Operand]) -> list[list[_Operand]]:
    """The operands, with those that OR joins together."""
    runs, joins = list[list[_Operand]](), False
    for n, operand in enumerate(operands):
        if joins:
            runs[-1].append(operand)
            joins = False
        elif operand.text == "OR" and operand.span[1] - operand.span[0] == 2 and runs:
            joins = n + 1 < len(operands)
        else:
            runs.append([operand])
    return runs


def _clauses(run: list[_Operand]) -> list[Clause]:
    """Quotes or a + on any of them make one of them required."""
    required = any(operand.quoted or "+" in operand.signs for operand in run)
    role = Role.EXCLUDED if _negated(run) else Role.REQUIRED if required else Role.OPTIONAL
    either = role == Role.REQUIRED
    return [
        Clause(one.text, one.text_start, role, "=" in one.signs, one.quoted, either and n > 0)
        for n, one in enumerate(run)
    ]


def _filter(run: list[_Operand], fields: Fields) -> Filter:
    """`type:pdf OR type:docx`, or `type:(pdf OR docx)`."""
    first = run[0]
    shared = first.field if "(" in first.signs else ""
    names = [one.field or shared for one in run]
    if len(set(map(fields.named, names))) > 1:
        raise BadQuery("OR joins words and phrases, or values of one field", "bad_or")
    values = [
        one.text if one.quoted or one.text.endswith("..") else one.text.rstrip(_ENDING)
        for one in run
    ]
    return fields.filter(first.field, values, _negated(run))


def _negated(run: list[_Operand]) -> bool:
    first, *others = run
    negated = "-" in first.signs
    if others and (any("-" in one.signs for one in others) or (negated and "(" not in first.signs)):
        raise BadQuery("OR cannot join what is excluded. To exclude both, write -a -b", "bad_or")
    return negated


@lru_cache(32)
def _parser(fields: frozenset[tuple[str, str]]) -> Any:
    """For these field names, as they were typed and as the index has them."""
    from clir.engines.whoosh.library import whoosh

    qparser = whoosh.qparser
    plugins = [
        qparser.PlusMinusPlugin(_PLUS, _MINUS),
        qparser.PhrasePlugin(_PHRASE),
        qparser.FieldsPlugin(_VERBATIM),
        qparser.RangePlugin(re.compile(_RANGE)),
    ]
    for name, field in fields:
        value = _DATED if field == "date" else r"(?=\S)"
        plugins.append(qparser.FieldsPlugin(rf"{_AFTER_SIGN}(?P<text>{re.escape(name)}):{value}"))
    return qparser.QueryParser("text", None, plugins)
