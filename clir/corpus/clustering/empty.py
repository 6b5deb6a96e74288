"""Documents that give a method nothing to compare still get a cluster."""

import numpy as np


def with_empty(labels: np.ndarray, filled: np.ndarray, k: int) -> np.ndarray:
    """Extend the labels of the `filled` documents to all documents, in exactly k clusters.

    The others take the clusters that are left over, or else join the largest and so part nothing.
    """
    sizes, empty = np.bincount(labels), np.count_nonzero(~filled)
    everyone = np.empty(len(filled), np.int64)
    everyone[filled] = labels
    everyone[~filled] = (
        np.minimum(len(sizes) + np.arange(empty), k - 1) if len(sizes) < k else sizes.argmax()
    )
    return everyone
