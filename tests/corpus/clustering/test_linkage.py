import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from clir.corpus.clustering.linkage import average_link


def together(labels):
    return labels[:, None] == labels


@given(st.integers(0, 10**6), st.integers(2, 30), st.sampled_from([0.05, 0.3, 1.0]))
def test_equals_scipy_with_missing_edges_as_zero(seed, size, density):
    random = np.random.default_rng(seed)
    upper = np.triu(random.random((size, size)) * (random.random((size, size)) < density), 1)
    found = average_link(sparse.csr_array(upper + upper.T))
    reference = linkage(1 - squareform(upper + upper.T), "average")
    heights = 1 - reference[:, 2]
    np.testing.assert_allclose(found.heights, heights[heights > 1e-12], atol=1e-12)
    for merges in range(1, len(found.heights) + 1):
        expected = cut_tree(reference, size - merges).ravel()
        assert (together(found.cut(merges)) == together(expected)).all()


def test_ties_end_in_one_cluster():
    found = average_link(sparse.csr_array(1 - np.eye(50)))
    assert found.heights.tolist() == [1] * 49
    assert not found.cut(49).any()
