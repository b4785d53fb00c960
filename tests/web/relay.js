/* A TCP relay between tabs and their gateway, on which a test stalls or drops the WebSockets. */
import { once } from "node:events";
import { createConnection, createServer } from "node:net";

/** One direction of a connection. */
class Lane {
  held = Buffer.alloc(0);
  stalled = false;
  /** Whether its sender has hung up. */
  closed = false;

  constructor(from, to) {
    this.to = to.unref();
    from.on("data", (bytes) => this.take(bytes));
    from.on("error", () => to.destroy());
    from.on("close", () => {
      this.closed = true;
      if (!this.stalled) to.end();
    });
  }

  take(bytes) {
    if (this.stalled) this.held = Buffer.concat([this.held, bytes]);
    else this.to.write(bytes);
  }

  /** Lets some of the held bytes through. */
  pass(count) {
    this.to.write(this.held.subarray(0, count));
    this.held = this.held.subarray(count);
  }

  resume() {
    this.pass(this.held.length);
    this.stalled = false;
  }
}

export class Relay {
  /** Every WebSocket so far, with its lanes `up` and `down`. */
  sockets = [];
  /** What happens to a new one: "pass", "stall" or "drop". The page's files always pass. */
  policy = "pass";

  /** From now on, the installation's new tabs go through it. */
  static async start(t, installation) {
    const relay = new Relay();
    const { hostname, port } = new URL(installation.origin);
    const server = createServer((tab) => {
      tab.on("error", () => {});
      tab.once("data", (head) => relay.#join(tab, createConnection(port, hostname), head));
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    t.after(() => (relay.drop(), void server.close()));
    installation.origin = `http://127.0.0.1:${server.address().port}`;
    installation.expectedErrors = /\bws:\/\/127\.0\.0\.1/;
    return relay;
  }

  #join(tab, gateway, head) {
    const [up, down] = [new Lane(tab, gateway), new Lane(gateway, tab)];
    if (head.includes("GET /socket")) {
      this.sockets.push({ up, down, cut: () => (tab.destroy(), gateway.destroy()) });
      up.stalled = this.policy !== "pass";
      if (this.policy === "drop") this.latest.cut();
    }
    up.take(head);
  }

  get latest() {
    return this.sockets.at(-1);
  }

  /** Cuts the open WebSockets, and new ones. */
  drop() {
    this.policy = "drop";
    for (const { cut } of this.sockets) cut();
  }

  /** Holds all bytes of the open WebSockets, and of new ones. */
  stall() {
    this.policy = "stall";
    for (const { up, down } of this.sockets) up.stalled = down.stalled = true;
  }

  /** Lets new WebSockets through. */
  mend() {
    this.policy = "pass";
  }
}
