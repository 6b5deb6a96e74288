import pytest


@pytest.fixture
def file(tmp_path):
    """Writes text (as UTF-8) or bytes to a file, and gives its path."""

    def write(content, name="file"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
