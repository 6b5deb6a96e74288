"""Takes the two pictures in docs/images/, on the bundled sample. Needs chromium and tmux.

Run from the repository's root: python tools/screenshots.py
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

IMAGES = Path("docs/images").absolute()
CLIR = [sys.executable, "-m", "clir"]
THEME = TerminalTheme(
    (22, 26, 26),
    (226, 230, 228),
    [(0, 0, 0), (240, 113, 120), (140, 205, 140), (250, 205, 90), (120, 170, 255),
     (205, 150, 235), (111, 208, 199), (226, 230, 228)],
)  # fmt: skip
WINDOW = """<body style="margin:0"><pre style="width:fit-content;margin:0;padding:18px 22px;
font:14px/1.4 'DejaVu Sans Mono';background:{background};color:{foreground}">{code}</pre>"""


def save(picture: bytes, name: str) -> None:
    Image.open(io.BytesIO(picture)).convert("RGB").quantize(256).save(IMAGES / name, optimize=True)


def shell(page: Page, folder: Path) -> None:
    def tmux(*arguments: str) -> str:
        command = ["tmux", "-u", "-S", str(folder / "tmux"), *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def wait_for_prompt(number: int) -> None:
        for _ in range(600):
            if tmux("capture-pane", "-p").count("es>") >= number:
                return
            time.sleep(0.2)
        sys.exit("The shell did not answer.")

    lines = ["subida del paro", ":pin paro unemployment jobless"]
    command = [*CLIR, "shell", "demo-en", "--from=es", "-k2"]
    tmux("new", "-d", "-x104", "-y60", "-c", str(folder), *command)
    try:
        for number, line in enumerate(lines, 1):
            wait_for_prompt(number)
            tmux("send-keys", line, "Enter")
        wait_for_prompt(len(lines) + 1)
        screen = tmux("capture-pane", "-pe").rstrip()
    finally:
        tmux("kill-session")
    console = Console(record=True, width=104, file=io.StringIO())
    console.print(Text.from_ansi(screen))
    page.set_content(console.export_html(theme=THEME, code_format=WINDOW, inline_styles=True))
    save(page.locator("pre").screenshot(), "shell.png")


def web(page: Page, folder: Path) -> None:
    command = [*CLIR, "serve", "demo-en", "--from=es", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http\S+", line)))
            page.goto(f"{url}?q=robo+de+un+cuadro+en+el+museo&ban=en:cuadro=frame")
            page.wait_for_selector(".hit")
            save(page.screenshot(), "web.png")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        os.environ["CLIR_HOME"] = name
        shutil.copytree("sample", folder / "sample")
        index = [*CLIR, "index", "demo-en", "sample/news.en.jsonl", "--lang", "en"]
        subprocess.run(index, cwd=folder, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        size = {"width": 1280, "height": 720}
        page = browser.new_page(viewport=size, device_scale_factor=1.25, locale="es")
        shell(page, folder)
        web(page, folder)


if __name__ == "__main__":
    main()
