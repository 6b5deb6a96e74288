"""The values that pass between the parts of clir, and the protocols that the parts implement."""

from clir.model.document import Document, as_json, decode_documents, encode_documents
from clir.model.errors import ClirError, UnsupportedPair, require
from clir.model.filter import Condition, Filter
from clir.model.match import Match
from clir.model.passages import Passage, passage_texts, passages_of
from clir.model.protocols import Engine, Translator, Vectors, Vocabulary, as_specs
from clir.model.query import Group, Query, Role
from clir.model.ranking import Counts, Occurrences, Ranking, Scoring, TermCounts, TermQueries
from clir.model.topic import Topic

__all__ = [
    "ClirError",
    "Condition",
    "Counts",
    "Document",
    "Engine",
    "Filter",
    "Group",
    "Match",
    "Occurrences",
    "Passage",
    "Query",
    "Ranking",
    "Role",
    "Scoring",
    "TermCounts",
    "TermQueries",
    "Topic",
    "Translator",
    "UnsupportedPair",
    "Vectors",
    "Vocabulary",
    "as_json",
    "as_specs",
    "decode_documents",
    "encode_documents",
    "passage_texts",
    "passages_of",
    "require",
]
