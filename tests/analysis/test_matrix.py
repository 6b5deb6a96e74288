from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from clir.analysis.analyzer import Analyzer
from clir.analysis.matrix import analyse, invert

TEXTS = st.lists(st.sampled_from(["the", "Cats", "cat", "dog", "año", "7", "."])).map(" ".join)


@given(st.lists(TEXTS), st.sampled_from([1, 2]))
def test_counts_equal_a_counter(texts, threads):
    analyzer = Analyzer("en")
    analysed = analyse(texts, analyzer, threads)
    rows = analysed.counts().toarray()
    found = [{term: n for term, n in zip(analysed.terms, row, strict=True) if n} for row in rows]
    assert found == [Counter(filter(None, terms)) for terms in analyzer.sequences(texts)]


def test_threads_give_the_same_postings():
    random = np.random.default_rng(0)
    tokens = random.integers(0, 500, 2_500_000).astype(np.uint32)
    spans = np.arange(0, len(tokens), 50)[:, None] + [0, 50]
    columns = random.integers(-1, 300, 500)
    one, three = (invert(tokens, spans, columns, 300, threads) for threads in (1, 3))
    assert all(map(np.array_equal, one, three))


def test_a_term_is_spelled_as_its_commonest_word():
    assert analyse(["Houses housing Houses house"], Analyzer("en")).spellings == ["houses"]
