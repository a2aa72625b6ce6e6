"""The messages between the table's page and its server: JSON on one WebSocket.

The page is `./?room=ROOM`, or `./` for the list of games, and the socket is `./socket`. The host's
address ends in `#SECRET`, which the page keeps and takes out of the address bar. Seats count from
0. All text is plain text.
"""
