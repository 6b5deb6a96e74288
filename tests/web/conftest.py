import datetime
import re
import signal
import subprocess
import sys
from typing import NamedTuple

import pytest

from clir import Document, Index

MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script> &amp; 😀 <b>dog</b>'
DOCUMENTS = [
    Document("jobs", "Unemployment fell in May.", "Fewer jobless", datetime.date(2024, 5, 2)),
    Document(
        "rail", "The train strike goes on.", "Rail strike", datetime.date(2024, 6, 1), "r.txt"
    ),
    Document("<i>a/b?c#d&e</i>", MARKUP, f"={MARKUP}", source="<u>file</u>"),
    Document("arabic", "الذئب في الغابة wolf.", "الذئب"),
    *(Document(f"river-{n}", "The river " + "flows on " * n, f"Bulletin {n}") for n in range(14)),
]


class Server(NamedTuple):
    url: str
    index: Index


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`clir serve` as a user starts it, on a free port."""
    pytest.importorskip("fastapi")
    folder = tmp_path_factory.mktemp("web")
    index = Index.build(folder / "index", DOCUMENTS, "en")
    (folder / "private.tsv").write_text("cercanías\ttrain\n", encoding="utf-8")
    command = [sys.executable, "-m", "clir", "serve", folder / "index", "--from", "es"]
    command += [
        "--port",
        "0",
        "-t",
        "auto",
        "-t",
        f"dict:{folder}/private.tsv",
        "--mt",
        "tr a-z A-Z",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (url := re.search(r"http://127\.0\.0\.1:\d+", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            yield Server(url[0], index)
        finally:
            process.send_signal(signal.SIGINT)
            rest = process.communicate(timeout=30)[1]
    assert process.returncode == 0 and "Traceback" not in rest
