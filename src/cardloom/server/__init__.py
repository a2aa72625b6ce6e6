"""HTTP and WebSocket: the studio and the browser table."""
