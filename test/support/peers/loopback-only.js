// Preloaded into a server that would listen on every interface: it gets a free loopback port, and tells its parent.
import { Server } from "node:net";

const listen = Server.prototype.listen;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => process.send(this.address()));
};
process.on("disconnect", () => process.exit());
