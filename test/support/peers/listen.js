import { once } from "node:events";
import { createServer } from "node:http";

/** Serves `handler` on a free loopback port. Resolves to `{ url, server, close }`; the URL has no trailing slash. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket));
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    server,
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
