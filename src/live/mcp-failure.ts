import { METHOD_NOT_FOUND, ProtocolError, UnsupportedProtocolVersionError } from "@modelcontextprotocol/client";
import { UserError } from "../specs/common/user-error.js";
import { listOf, quote } from "../specs/common/words.js";

/** The client wraps what a transport throws, at times twice. */
export function userErrorIn(error: unknown): UserError | undefined {
  if (error instanceof UserError) return error;
  return error instanceof Error ? userErrorIn(error.cause) : undefined;
}

/** Puts what the MCP client threw into words. A server may repeat the `secrets` that it was sent. */
export function explainMcpFailure(error: unknown, server: string, secrets: readonly string[] = []): UserError {
  const said = (text: string): string =>
    quote(secrets.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text));
  if (error instanceof UnsupportedProtocolVersionError) {
    return new UserError(`${server} speaks only MCP ${listOf(error.supported.map(said))}. Look for a newer specgate.`);
  }
  if (error instanceof ProtocolError) {
    const advice = error.code === METHOD_NOT_FOUND ? "Check that it is an MCP server with tools." : "Look at its log.";
    return new UserError(`${server} answered with error ${error.code}, ${said(error.message)}. ${advice}`);
  }
  return userErrorIn(error) ?? new UserError(`${server} answered, but not in MCP. Check that it is an MCP server.`);
}
