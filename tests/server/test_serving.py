import asyncio
import http.client
import socket
from urllib.parse import urlsplit

import pytest
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardloom.server.event_loop import accept_with_retry
from cardloom.server.guard import Guard
from cardloom.server.serving import Server
from tests.rooms.support import open_socket


async def echo(request):
    return Response(await request.body())


async def echo_socket(socket):
    await socket.accept()
    async for text in socket.iter_text():
        await socket.send_text(text)


APP = Starlette(
    routes=[Route("/", echo, methods=["GET", "POST"]), WebSocketRoute("/s", echo_socket)]
)


@pytest.fixture(scope="module")
def server():
    with Server(public_url="https://cards.example/play/", max_bytes=100).running(APP) as server:
        yield server


def ask(server, path=None, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request(
        "POST" if body else "GET", path or urlsplit(server.address).path, body, headers
    )
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def test_the_printed_address_opens_and_sets_no_cookie(server):
    response = ask(server)
    assert response.status == 200
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "set-cookie" not in response.headers
    assert ask(server, f"/{server.token}").headers["location"] == f"{server.token}/"


@pytest.mark.parametrize("path", ["/", "/wrong/", "/%C3%A9/", "//"])
def test_the_token_is_required(server, path):
    assert ask(server, path).status == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "cards.example", "Origin": "https://cards.example"}, 200),
        ({"Origin": "https://cards.example"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "192.168.1.5"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(server, headers, status):
    assert ask(server, **headers).status == status


def test_a_server_on_the_network_answers_to_numeric_addresses_only():
    server = Server()
    # The inner guard is the one that a network server has; the test itself stays on loopback.
    guard = Guard(APP, token=server.token, host="0.0.0.0", max_bytes=100)

    async def renamed(scope, receive, send):
        headers = [(b"host", value) for name, value in scope.get("headers", ()) if name == b"as"]
        await guard({**scope, "headers": headers}, receive, send)

    with server.running(renamed):
        assert ask(server, As="192.168.1.5:8000").status == 200
        assert ask(server, As="other.example").status == 403


def test_bodies_are_bounded(server):
    assert ask(server, body=b"x" * 100).status == 200
    assert ask(server, body=b"x" * 101).status == 413
    chunk = b"65\r\n" + b"x" * 101 + b"\r\n0\r\n\r\n"
    assert ask(server, body=chunk, **{"Transfer-Encoding": "chunked"}).status == 413


def test_websockets_are_guarded_and_bounded(server):
    address = server.address.replace("http", "ws", 1) + "s"
    with open_socket(address) as socket:
        socket.send("hello")
        assert socket.recv() == "hello"
        socket.send("x" * 101)
        with pytest.raises(ConnectionClosed):
            socket.recv()
    for wrong, origin in (
        (address, "http://other.example"),
        (address.replace(server.token, "x"), None),
    ):
        with pytest.raises(InvalidStatus), open_socket(wrong, origin=origin):
            pass


def test_a_busy_port_is_an_error_unless_only_preferred(server):
    with pytest.raises(OSError, match=f"port {server.port} is in use"):
        Server(port=server.port)
    with Server(preferred_port=server.port).running(APP) as other:
        assert ask(other).status == 200
        assert ask(other, f"/{server.token}/").status == 403


def test_the_public_address_is_the_one_to_share(server):
    assert server.shared_addresses() == [f"https://cards.example/play/{server.token}/"]


def test_a_failed_accept_is_tried_again_until_the_listener_closes():
    failures = [OSError(22, "network name is no longer available"), ConnectionAbortedError()]

    async def accept(listener):
        if failures:
            raise failures.pop()
        return await asyncio.get_running_loop().sock_accept(listener)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        with socket.create_connection(listener.getsockname()) as client:
            connection, address = asyncio.run(accept_with_retry(accept, listener))
            connection.close()
            assert (address, failures) == (client.getsockname(), [])
    failures.append(ConnectionAbortedError())
    with pytest.raises(ConnectionAbortedError):
        asyncio.run(accept_with_retry(accept, listener))
