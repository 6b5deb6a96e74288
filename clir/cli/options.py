"""Arguments and options that several commands share, so that they are named alike."""

from pathlib import Path
from typing import Annotated

from clir.cli.signatures import Argument, Option


def model_option(help: str) -> Option:
    """Given without a name, it stands for the default model."""
    return Option(metavar="[MODEL]", is_flag=False, flag_value="default", help=help)


IndexArgument = Annotated[
    str,
    Argument(metavar="INDEX", help="A folder, several joined by commas, or an OpenSearch URL."),
]
TopicsArgument = Annotated[
    Path, Argument(metavar="TOPICS", help="Topics: TREC, CLEF, TSV or JSON Lines.")
]
QrelsArgument = Annotated[Path, Argument(metavar="QRELS", help="Relevance judgements.")]
CorpusArgument = Annotated[
    list[str],
    Argument(metavar="LANG:FILE...", help="Documents and their language, such as es:efe/."),
]

Source = Annotated[
    str | None,
    Option("--from", metavar="LANG", help="The queries' language. Left out, it is detected."),
]
Translators = Annotated[
    list[str] | None,
    Option(
        "-t",
        "--translator",
        metavar="SPEC",
        help="auto (the default), none, mt:FILE, cmd:COMMAND, wordnet[:PATH], dict:FILE, "
        "cognates, thesaurus:FILE, table:FILE or model[:NAME]. Repeat to combine.",
    ),
]
Classic = Annotated[bool, Option("--classic", help="Use the paper's method, not our best.")]
Cutoff = Annotated[
    float | None, Option(min=0, max=1, help="The least weight in a thesaurus or a table.")
]
TopK = Annotated[int | None, Option(min=1, help="The most translations of a word from them.")]
Mass = Annotated[
    float | None, Option(min=0, max=1, help="Keep a word's best translations up to this sum of p.")
]
Fields = Annotated[str, Option(help="The topics' fields to search for: title, desc, narr.")]
Depth = Annotated[int, Option("-k", min=1, help="How many documents to return.")]
Model = Annotated[str, Option(help="The ranking model: bm25 or tfidf.")]
K1 = Annotated[float | None, Option("--k1", help="BM25: how slowly repeats of a word saturate.")]
B = Annotated[float | None, Option("--b", help="BM25: how much long documents are discounted.")]
Rerank = Annotated[str | None, model_option("Rescore the top documents with a neural model.")]
Vectors = Annotated[
    bool, Option("--vectors/--no-vectors", help="Use the vectors of an index built with --embed.")
]
Proximity = Annotated[
    bool | None,
    Option("--proximity/--no-proximity", help="Favour words that meet in a sentence (default)."),
]
Feedback = Annotated[
    bool | None,
    Option(
        "--feedback/--no-feedback",
        help="The top documents' words reorder the rest (default). --feedback also finds more.",
    ),
]
FeedbackDocuments = Annotated[int | None, Option(help="How many top documents feedback reads.")]
FeedbackWords = Annotated[int | None, Option(help="How many words it adds.")]
FeedbackWeight = Annotated[float | None, Option(help="How much they count.")]
Engine = Annotated[
    str | None, Option(metavar="NAME", help="whoosh, for a Whoosh index that you trust.")
]
Field = Annotated[
    str | None,
    Option(metavar="NAME", help="The field to search, in another program's Whoosh index."),
]
IndexLanguage = Annotated[
    str | None, Option("--index-lang", "--lang", metavar="LANG", help="The language of that field.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The input's encoding, if detection is wrong.")
]
Threads = Annotated[int, Option(min=0, show_default="all cores", help="How many cores to use.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Output = Annotated[Path, Option("-o", "--output", help="The file to write.")]
Force = Annotated[
    bool, Option("--force", help="Replace a file that is not an earlier output of this kind.")
]
