"""The table's routes: its page, its pictures and its socket."""

from __future__ import annotations

import asyncio
import gzip
import json
import math
import re
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardloom.deck.problems import ProblemError
from cardloom.export.options import ExportError
from cardloom.server.guard import new_token
from cardloom.server.message_limit import allow_large_messages
from cardloom.server.pages import page_routes
from cardloom.server.table import limits
from cardloom.server.table.handlers import dispatch
from cardloom.server.table.protocol.requests import Greeting
from cardloom.server.table.protocol.server_messages import (
    GamesMessage,
    GoodbyeMessage,
    WelcomeMessage,
)
from cardloom.server.table.rooms.client import Client
from cardloom.server.table.rooms.file_watcher import watching_projects
from cardloom.server.table.rooms.lobby import Lobby
from cardloom.server.table.rooms.room import Room
from cardloom.table import Refusal

_SECRET: Final = re.compile(r"[\w-]{22,64}", re.ASCII)
_ROOM: Final = re.compile(r"[0-9a-f]{16}")
_CACHE_FOREVER: Final = {"cache-control": "private, max-age=31536000, immutable"}


def table_app(lobby: Lobby) -> Starlette:
    connections = 0

    async def picture(request: Request) -> Response:
        body = await lobby.services.images.gzipped(request.path_params["name"])
        if body is None:
            return PlainTextResponse("There is no such picture.", 404)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(gzip.decompress(body), 200, _CACHE_FOREVER, "image/svg+xml")
        return Response(body, 200, {**_CACHE_FOREVER, "content-encoding": "gzip"}, "image/svg+xml")

    async def socket(websocket: WebSocket) -> None:
        nonlocal connections
        if connections >= limits.MAX_CONNECTIONS:
            return await websocket.close()
        connections += 1
        try:
            with suppress(WebSocketDisconnect, TimeoutError):
                await _serve(lobby, websocket)
        finally:
            connections -= 1

    async def file(request: Request) -> Response:
        if (make := lobby.files.pop(request.path_params["name"], None)) is None:
            return PlainTextResponse("There is no such file.", 404)
        try:
            return Response(
                await lobby.services.images.run(make), media_type="application/octet-stream"
            )
        except (ExportError, OSError, ProblemError) as error:
            return PlainTextResponse(f"The file cannot be made: {error}", 422)

    routes = [
        Route("/pictures/{name}.svg", picture),
        Route("/files/{name}", file),
        WebSocketRoute("/socket", socket),
        *page_routes("table", "cardloom"),
    ]
    return Starlette(routes=routes, lifespan=lambda _: _lifespan(lobby))


@asynccontextmanager
async def _lifespan(lobby: Lobby) -> AsyncIterator[None]:
    try:
        async with watching_projects(lobby):
            yield
    finally:
        for hosted in lobby.games.values():
            hosted.trainer.close()


async def _serve(lobby: Lobby, websocket: WebSocket) -> None:
    await websocket.accept()
    try:
        first = await asyncio.wait_for(_receive(websocket, False), limits.MAX_HELLO_SECONDS)
    except Refusal as refusal:
        return await websocket.send_json(msgspec.to_builtins(GoodbyeMessage(refusal.reason)))
    hello = Greeting(first.get("room"), first.get("secret"))
    secret = hello.secret
    if not (isinstance(secret, str) and _SECRET.fullmatch(secret)):
        secret = new_token()
    client = Client(secret, host=secrets.compare_digest(secret, lobby.host_secret))
    if client.host:
        allow_large_messages(websocket.scope, limits.MAX_HOST_MESSAGE_BYTES)
    client.send(WelcomeMessage(secret))
    jobs = [
        asyncio.create_task(_read_loop(lobby, websocket, client, hello.room)),
        asyncio.create_task(_write_loop(websocket, client)),
        asyncio.create_task(client.wait_until_dropped()),
    ]
    try:
        done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        for job in done:
            with suppress(WebSocketDisconnect):
                job.result()
    finally:
        for job in jobs:
            job.cancel()


async def _write_loop(websocket: WebSocket, client: Client) -> None:
    await client.write_loop(websocket.send_text)
    await websocket.close()


async def _read_loop(lobby: Lobby, websocket: WebSocket, client: Client, wanted: object) -> None:
    room = None
    try:
        room = _join(lobby, client, wanted)
        throttle = _rate_limiter()
        while True:
            await dispatch(lobby, room, client, await _receive(websocket, client.host))
            await throttle()
    except Refusal as refusal:
        client.dismiss(refusal.reason)
    finally:
        if room:
            room.leave(client)
    # The connection ends once the goodbye is delivered.
    await asyncio.sleep(limits.MAX_HELLO_SECONDS)


def _join(lobby: Lobby, client: Client, wanted: object) -> Room | None:
    if wanted is None:
        if not client.host:
            raise Refusal("Ask the host for an invitation to a table.")
        games = [hosted.info({}) for hosted in lobby.games.values()]
        client.send(GamesMessage(games, lobby.unfinished()))
        return None
    room = lobby.find(wanted) if isinstance(wanted, str) and _ROOM.fullmatch(wanted) else None
    if room is None:
        raise Refusal("There is no such table here. Ask the host for a new invitation.")
    room.join(client)
    return room


async def _receive(websocket: WebSocket, from_host: bool) -> dict[str, Any]:
    received = await websocket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = received.get("text") or ""
    if not from_host and len(text.encode()) > limits.MAX_MESSAGE_BYTES:
        raise Refusal("This page sent more than the table takes at once.")
    with suppress(ValueError, RecursionError):
        message = json.loads(text, parse_constant=_finite, parse_float=_finite)
        if isinstance(message, dict):
            return message
    raise Refusal("This page sent something that the table cannot read. Reload it.")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _rate_limiter() -> Callable[[], Awaitable[None]]:
    """A token bucket: past a burst, a connection's messages are delayed, never dropped."""
    spent_until = 0.0

    async def throttle() -> None:
        nonlocal spent_until
        now, each = time.monotonic(), 1 / limits.MAX_MESSAGES_PER_SECOND
        spent_until = max(spent_until, now) + each
        await asyncio.sleep(spent_until - now - limits.MAX_MESSAGE_BURST * each)

    return throttle
