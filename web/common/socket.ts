const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 2000;

interface Listeners<Incoming> {
  opened(): void;
  received(message: Incoming): void;
  closed(): void;
}

/** JSON over a WebSocket that keeps reconnecting. `path` is relative to the page. */
export class Socket<Incoming, Outgoing> {
  private socket?: WebSocket;
  private retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly path: string,
    private readonly listeners: Listeners<Incoming>,
  ) {
    this.connect();
  }

  /** Returns false, having sent nothing, while the server is away. */
  send(message: Outgoing): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** Close for good. */
  close(): void {
    if (!this.socket) return;
    this.socket.onclose = null;
    this.socket.close();
  }

  private connect(): void {
    this.socket = new WebSocket(new URL(this.path, location.href).href.replace(/^http/, "ws"));
    this.socket.onopen = () => {
      this.retryMs = FIRST_RETRY_MS;
      this.listeners.opened();
    };
    this.socket.onmessage = (event) => this.listeners.received(JSON.parse(event.data));
    this.socket.onclose = () => {
      this.listeners.closed();
      setTimeout(() => this.connect(), this.retryMs);
      this.retryMs = Math.min(this.retryMs * 2, MAX_RETRY_MS);
    };
  }
}
