"""The routes: each turns a request into a Session's answer."""

import mimetypes
from pathlib import Path
from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from clir.interaction.answers import Answer, Interpretation, Piece
from clir.interaction.exporting import spreadsheet
from clir.interaction.reading import Place
from clir.interaction.session import Session
from clir.model import ClirError
from clir.web import requests as r
from clir.web.errors import refusal, response_to
from clir.web.guard import Guard
from clir.web.menu import Info, Menu
from clir.web.originals import file_response

STATIC = Path(__file__).with_name("static")
# Python reads types from Windows's registry, where scripts may be text/plain, which none runs.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
ERRORS: dict[int | str, dict[str, Any]] = {
    400: {
        "description": "The request cannot be answered as it stands. `code` and `detail` say why."
    },
    503: {"description": "The index or a translator failed."},
}
MISSING: dict[int | str, dict[str, Any]] = {404: {"description": "There is no such thing."}}


def create_app(session: Session, local: bool = True) -> FastAPI:
    """The page and the API over a session's index. With `local`, the Host header is checked."""
    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(
        title="clir",
        summary="Cross-language search.",
        version="1",
        docs_url=None,
        redoc_url=None,
        responses=ERRORS,
    )
    app.add_middleware(Guard, local=local)
    menu = Menu(session)

    def ask(asked: r.SearchRequest) -> Answer:
        own = menu.session(asked)
        return own.ask(asked.q, asked.k, asked.offset, asked.explain, asked.cluster, asked.count)

    @app.get("/api/search", response_model=Answer)
    async def search(asked: Annotated[r.SearchRequest, Query()]) -> Response:
        """The query's translation, the best documents, and counts of all that match."""
        # Quick searches take turns, since threads would spend longer fighting for the GIL.
        return _json(ask(asked) if menu.is_quick(asked) else await run_in_threadpool(ask, asked))

    @app.get("/api/search.csv", response_class=Response)
    def export(asked: Annotated[r.ExportRequest, Query()]) -> Response:
        """The best documents as a spreadsheet."""
        headers = {"Content-Disposition": 'attachment; filename="results.csv"'}
        return Response(spreadsheet(ask(asked), asked.other), 200, headers, "text/csv")

    @app.get("/api/translate", response_model=Interpretation)
    def translate(asked: Annotated[r.QueryRequest, Query()]) -> Response:
        """What a search would look for."""
        return _json(menu.session(asked).interpret(asked.q))

    @app.get("/api/document", response_model=Piece, responses=MISSING)
    def document(asked: Annotated[r.DocumentRequest, Query()]) -> Response:
        """A piece of one document, with the query's words marked."""
        own, place = menu.session(asked), Place(asked.at, asked.within, asked.page)
        if menu.admits(asked.id) and (found := own.read(asked.id, asked.q, asked.length, place)):
            return _json(found)
        return refusal(404, "no_document", "The index holds no such document.")

    @app.get("/api/original", response_class=Response, responses=MISSING)
    def original(id: r.Id) -> Response:
        """The file that a document was read from, if it has not changed since."""
        found = menu.admits(id) and session.index.find(id)
        if found and (file := session.index.original(id)):
            return file_response(file, found[1].source)
        return refusal(404, "no_original", "That file was not indexed, has changed, or is gone.")

    @app.get("/api/mt", response_model=list[str])
    def machine(asked: Annotated[r.MachineRequest, Query()]) -> Response:
        """Each text's translation by the server's `--mt`."""
        return _json(menu.translate(asked))

    @app.get("/api/info", response_model=Info)
    def info() -> Response:
        """The index, what a request may choose from, and the limits."""
        return _json(menu.info())

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return FileResponse(STATIC / "index.html")

    for error in (ClirError, OSError, RequestValidationError):
        app.add_exception_handler(error, response_to)
    for ending, kind in TYPES.items():
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")
