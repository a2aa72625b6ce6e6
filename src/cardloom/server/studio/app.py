"""The studio's routes."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardloom.deck.problems import ProblemError
from cardloom.images import thumbnails
from cardloom.project.files.templates import template_names
from cardloom.project.files.writing import safe_name
from cardloom.server.pages import page_routes
from cardloom.server.studio.calls import LONG_CALLS, answer
from cardloom.server.studio.connections import PageConnection
from cardloom.server.studio.protocol import CallRequest
from cardloom.server.studio.studio import USER_ERRORS, Studio, error_message
from cardloom.server.studio.uploads import IfTaken, NameTakenError, add_file
from cardloom.server.studio.workspace import Workspace
from cardloom.typeset.pictures import PictureError


def studio_app(studio: Studio) -> Starlette:
    routes = [
        *page_routes("studio", "cardloom studio"),
        WebSocketRoute("/socket", _socket),
        Route("/picture/{name}", _picture),
        Route("/icon", _icon),
        Route("/font", _font),
        Route("/sample", _sample),
        Route("/asset", _asset),
        Route("/asset", _add_asset, methods=["POST"]),
        Route("/import", _import, methods=["POST"]),
        Route("/dropped", _add_dropped, methods=["POST"]),
        Route("/play", _play, methods=["POST"]),
        Route("/exported", _exported),
        Route("/playtest", _playtest_report),
        Route("/cancel", _cancel, methods=["POST"]),
    ]
    handlers = dict.fromkeys((*USER_ERRORS, PictureError), _error_response)
    app = Starlette(routes=routes, lifespan=studio.running, exception_handlers=handlers)
    app.state.studio = studio
    return app


def _error_response(_: Request, error: Exception) -> Response:
    return PlainTextResponse(error_message(error), 422)


def _studio(request: Request | WebSocket) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


def _workspace(request: Request) -> Workspace:
    if workspace := _studio(request).workspace:
        return workspace
    raise HTTPException(409, "start a deck first")


def _svg(picture: str | bytes | None) -> Response:
    if picture is None:
        raise HTTPException(404)
    headers = {"cache-control": "private, max-age=86400, immutable"}
    return Response(picture, media_type="image/svg+xml", headers=headers)


async def _socket(socket: WebSocket) -> None:
    studio, page = _studio(socket), PageConnection()

    async def send_queued() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await socket.send_text(await page.outbox.get())

    async def reply_to(call: CallRequest) -> None:
        page.send(id=call.id, **await answer(studio, page, call))

    await socket.accept()
    studio.connections.join(page)
    studio.files_changed()
    sender = asyncio.create_task(send_queued())
    try:
        while call := await _receive_call(socket):
            if call.call in LONG_CALLS:
                task = asyncio.create_task(reply_to(call))
                studio.long_calls.add(task)
                task.add_done_callback(studio.long_calls.discard)
            else:
                await reply_to(call)
    finally:
        sender.cancel()
        studio.connections.pages.remove(page)
        studio.canvases.pop(page, None)


async def _receive_call(socket: WebSocket) -> CallRequest | None:
    """None if the page has left, or has sent a message that cannot be read."""
    text = (await socket.receive()).get("text") or ""
    try:
        return msgspec.convert(json.loads(text), CallRequest)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None


async def _picture(request: Request) -> Response:
    return _svg(_studio(request).images.get(f"picture/{request.path_params['name']}"))


async def _icon(request: Request) -> Response:
    async with _studio(request).lock:
        return _svg(thumbnails.icon_picture(request.query_params.get("code", "")))


async def _font(request: Request) -> Response:
    async with _studio(request).lock:
        materials = _workspace(request).preview.materials
        return _svg(thumbnails.font_picture(request.query_params.get("name", ""), materials))


async def _sample(request: Request) -> Response:
    name, card = (request.query_params.get(key, "") for key in ("template", "card"))
    if name not in template_names() or card not in ("0", "1", "2"):
        raise HTTPException(404)
    async with _studio(request).lock:
        return _svg(thumbnails.template_pictures(name)[int(card)])


async def _asset(request: Request) -> Response:
    async with _studio(request).lock:
        art = _workspace(request).preview.art.get(f"asset:{request.query_params.get('name', '')}")
        return _svg(thumbnails.art_picture(art))


async def _add_asset(request: Request) -> Response:
    name, data = request.query_params.get("name", ""), await request.body()
    choices: dict[str, IfTaken] = {"ask": "ask", "replace": "replace"}
    if_taken = choices.get(request.query_params.get("taken", ""), "keep")
    async with _studio(request).lock:
        try:
            done = add_file(_workspace(request).reader.folder, name, data, if_taken)
        except NameTakenError as error:
            return PlainTextResponse(str(error), 409)
    _studio(request).files_changed()
    return PlainTextResponse(done)


async def _import(request: Request) -> Response:
    given = Path(request.query_params.get("name", ""))
    with TemporaryDirectory() as scratch:
        path = Path(scratch, f"{safe_name(given.stem)}.{safe_name(given.suffix, 'txt')}")
        path.write_bytes(await request.body())
        _studio(request).import_project(path)
    return Response()


async def _add_dropped(request: Request) -> Response:
    studio = _studio(request)
    if studio.workspace:
        raise HTTPException(409, "this folder already holds a project")
    studio.starting.add_dropped(request.query_params.get("name", ""), await request.body())
    return Response()


async def _play(request: Request) -> Response:
    studio = _studio(request)
    reader = _workspace(request).reader
    script = studio.root / reader.main_file
    shared = "shared" in request.query_params
    try:
        address = await asyncio.to_thread(
            studio.playing.address, script, reader.variant, shared=shared
        )
    except OSError as error:
        async with studio.lock:
            problem = _workspace(request).first_error()
        reason = error_message(ProblemError(problem) if problem else error)
        return PlainTextResponse(f"The table cannot open yet. {reason}", 422)
    return PlainTextResponse(address)


async def _exported(request: Request) -> Response:
    path = _studio(request).exporter.written.get(request.query_params.get("name", ""))
    if path is None or not path.is_file():
        raise HTTPException(404)
    return FileResponse(path, filename=path.name)


async def _playtest_report(request: Request) -> Response:
    if page := _studio(request).playtesting.report:
        return Response(page.encode(errors="replace"), media_type="text/html")
    raise HTTPException(404)


async def _cancel(request: Request) -> Response:
    _studio(request).exporter.cancel()
    return Response()
