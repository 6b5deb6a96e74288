"""Where clir keeps a user's own files, such as added lexicons."""

import os
from pathlib import Path


def home() -> Path:
    if folder := os.environ.get("CLIR_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("clir", appauthor=False)
