import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from clir.model import Ranking
from clir.search.stages.candidates import best_places


@given(st.dictionaries(st.text("abc", max_size=3), st.integers(0, 6)), st.integers(0, 8))
def test_the_best_go_by_falling_score_and_then_by_falling_id(scores, count):
    ranking = Ranking(list(scores), np.array(list(scores.values()), np.float32))
    expected = sorted(scores, key=lambda id: (scores[id], id), reverse=True)[:count]
    assert [ranking.ids[place] for place in best_places(ranking, count, len(scores))] == expected

    moved = len(scores) // 2
    order = ranking.order()
    ranking = ranking.take([*sorted(order[:moved]), *order[moved:]])
    assert [ranking.ids[place] for place in best_places(ranking, count, moved)] == expected
