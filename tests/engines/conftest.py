import os
import runpy
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
QUICK_START = "-Xms384m -Xmx384m -XX:TieredStopAtLevel=1"


@pytest.fixture(scope="session")
def start_cluster():
    """Starts real nodes on loopback, from the install that CLIR_TEST_OPENSEARCH names."""
    pytest.importorskip("opensearchpy")
    if "CLIR_TEST_OPENSEARCH" not in os.environ:
        pytest.skip("CLIR_TEST_OPENSEARCH is not set")
    cluster = runpy.run_path(str(ROOT / "tools/local_opensearch.py"))["cluster"]
    with _without_login():
        yield partial(cluster, Path(os.environ["CLIR_TEST_OPENSEARCH"]), java_options=QUICK_START)


@pytest.fixture(scope="session")
def server(start_cluster):
    """The URL of one node that the tests share."""
    with start_cluster() as (node,):
        yield node.url


@contextmanager
def _without_login():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("USERNAME", "PASSWORD", "CA_CERTS"):
            patch.delenv(f"OPENSEARCH_{name}", raising=False)
        yield
