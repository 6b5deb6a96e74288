import pytest

import clir
from clir.experiments.compiling import MODULES, kernels_of
from clir.interaction.session import Session

TEXTS = ["The train strike of Kennedy ended. " * 20, "A strike\fat the United Nations", "Trains"]


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    index = clir.Index.in_memory([(f"d{n}", text) for n, text in enumerate(TEXTS)], "en")
    Session(index, {"source": "es"}).ask("huelga de trenes, Kenedy y las Naciones Unidas")
    clir.run(index, {"1": "strike"}).write(tmp_path_factory.mktemp("runs") / "run")


@pytest.mark.usefixtures("used")
@pytest.mark.parametrize("module", MODULES)
def test_what_is_compiled_ahead_is_what_a_search_calls(module):
    kernels = dict(kernels_of(module))
    assert kernels
    for kernel, signature in kernels.items():
        assert signature in kernel.signatures, kernel
