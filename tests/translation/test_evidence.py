import pytest

from clir.translation.evidence import Pruning

EVIDENCE = {"strike": 0.25, "unemployment": 0.5, "stop": 0.25}


@pytest.mark.parametrize(
    ("mass", "kept"), [(0, 1), (0.01, 1), (0.5, 1), (0.6, 2), (1, 3), (None, 3)]
)
def test_less_mass_never_keeps_more(mass, kept):
    found = Pruning(mass=mass).of(EVIDENCE)
    assert len(found) == kept
    assert "unemployment" in found
