"""Whether a difference between runs is more than the choice of topics would explain."""

from collections.abc import Sequence

import numpy as np


def paired_t_test(differences: np.ndarray) -> float:
    """The two-sided p-value of Student's test on the topics' differences."""
    from scipy.special import stdtr

    count = len(differences)
    if count < 2 or not differences.any():
        return 1.0
    error = differences.std(ddof=1) / np.sqrt(count)
    return float(2 * stdtr(count - 1, -abs(differences.mean()) / error)) if error else 0.0


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for their number, by Holm's step-down method (1979)."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    steps = np.take(p_values, order) * np.arange(len(order), 0, -1)
    corrected[order] = np.minimum(np.maximum.accumulate(steps), 1)
    return corrected.tolist()
