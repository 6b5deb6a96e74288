import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from clir.analysis import matrix
from clir.analysis.scan_kernel import AFTER_STOP, PARAGRAPH, SENTENCE
from clir.engines.builtin.segments.postings import Postings, packed
from clir.engines.builtin.segments.sequences import read_sequences, write_sequences
from clir.runtime.ragged import bounds_of
from clir.storage.arrays import in_memory

EDGES = [
    0,
    1,
    *(2**bits + step for bits in (6, 7, 13, 14, 20, 21) for step in (-5, -4, -1, 0)),
    2**25,
]
FLAGS = st.sampled_from([0, 0, SENTENCE, AFTER_STOP, PARAGRAPH])
TEXTS = st.lists(st.lists(st.tuples(st.integers(0, len(EDGES) - 1), FLAGS)), max_size=4)
COLUMNS = st.lists(
    st.dictionaries(st.sampled_from(EDGES), st.sampled_from([1, 2, 3, 4, 128, 65_535])), max_size=4
)


@given(TEXTS)
def test_sequences_come_back(texts):
    tokens = np.array([word | flags for text in texts for word, flags in text], np.uint32)
    bounds, numbers = bounds_of(list(map(len, texts))), np.array(EDGES, np.int32)
    spans = np.column_stack([bounds[:-1], bounds[1:]])
    file = in_memory("test", 1, lambda file: write_sequences(file, tokens, spans, numbers))
    tokens, spans = read_sequences(file, np.arange(len(texts))[::-1])
    assert [tokens[start:end].tolist() for start, end in spans] == [
        [EDGES[word] | flags for word, flags in text] for text in texts[::-1]
    ]


@given(COLUMNS)
def test_postings_come_back_in_whatever_order_they_are_asked_for(columns):
    columns = [sorted(column.items()) for column in columns]
    rows = np.array([row for column in columns for row, _ in column], np.int32)
    counts = np.array([count for column in columns for _, count in column], np.float32)
    part = (
        matrix.Postings(bounds_of(list(map(len, columns))), rows, counts, None),
        np.arange(len(columns)),
    )
    arrays = packed([part, part]).items()
    postings = Postings(in_memory("test", 1, lambda file: [file.add(*pair) for pair in arrays]))
    rows, counts = postings.unpacked(np.arange(2 * len(columns))[::-1])
    assert list(zip(rows, counts, strict=True)) == [one for c in columns[::-1] * 2 for one in c]
