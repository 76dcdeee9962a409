import { once } from "node:events";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { UserError } from "../specs/common/user-error.js";
import { formatNumber } from "../specs/common/words.js";
import { MAX_LIST_BYTES } from "./mcp-session.js";
import type { ProcessGroup } from "./process-group.js";

/** MCP over a child's standard streams. The client's own transport ends only the child, not what that has started. */
export function commandTransport(
  { child, stop }: ProcessGroup,
  name: string,
  abandon: (error: UserError) => void,
): Transport {
  const lines = new ReadBuffer({ maxBufferSize: MAX_LIST_BYTES });
  let closing = false;
  const transport: Transport = {
    async start(): Promise<void> {
      await once(child, "spawn");
    },
    async send(message: JSONRPCMessage): Promise<void> {
      child.stdin.write(serializeMessage(message));
    },
    async close(): Promise<void> {
      closing = true;
      await stop();
      transport.onclose?.();
    },
  };

  // A broken pipe means that the child is ending, and "close" tells how.
  child.stdin.on("error", () => {});
  child.on("close", (code, signal) => {
    if (closing) return;
    const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
    abandon(new UserError(`${name} ${how} before it listed its tools. Check that it serves MCP on stdio.`));
  });
  child.stdout.on("data", (chunk: Buffer) => {
    try {
      lines.append(chunk);
    } catch {
      abandon(new UserError(`${name} wrote a line over the limit of ${formatNumber(MAX_LIST_BYTES)} bytes.`));
    }
    for (let message = nextMessage(lines); message; message = nextMessage(lines)) transport.onmessage?.(message);
  });
  return transport;
}

function nextMessage(lines: ReadBuffer): JSONRPCMessage | null {
  while (true) {
    try {
      return lines.readMessage();
    } catch {
      // The line, now consumed, was JSON but no message: servers do log to stdout.
    }
  }
}
