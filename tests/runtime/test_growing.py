import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from clir.runtime.growing import Growing


@given(st.lists(st.lists(st.integers(1, 9), max_size=5), max_size=6))
def test_an_earlier_array_keeps_its_rows_and_the_latest_has_all(parts):
    growing, held, everything = Growing(np.int64, room=2), [], []
    for part in parts:
        growing.append(np.array(part))
        everything += part
        held.append((growing.array, list(everything)))
    assert not growing.array[growing.size :].any()
    for array, rows in held:
        assert array[: len(rows)].tolist() == rows
