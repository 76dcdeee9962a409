import type { HeaderValues } from "../http/secrets.js";
import { UserError } from "../specs/common/user-error.js";
import { quote } from "../specs/common/words.js";

const HEADER_FLAG = /^([\w!#$%&'*+.^`|~-]+)=([A-Za-z_]\w*)$/;

/**
 * Reads flags of the form NAME=VARIABLE, which keep a secret out of the shell's history and the process list.
 * No message repeats what follows the "=": the usual mistake is to put the secret itself there.
 */
export function headersFromEnv(flags: readonly string[], env: NodeJS.ProcessEnv): HeaderValues {
  const headers = flags.map((flag): [string, string] => {
    const [, name, variable] = HEADER_FLAG.exec(flag) ?? [];
    if (!name || !variable) {
      throw new UserError(
        "A header is given as NAME=VARIABLE, where the environment variable holds its value: Authorization=MCP_AUTH.",
      );
    }
    const value = Object.hasOwn(env, variable) ? env[variable] : undefined;
    if (!value) {
      throw new UserError(
        `The environment variable for header ${quote(name)} is empty or not set. Set it, and give its name without "$".`,
      );
    }
    return [name, value];
  });
  return Object.fromEntries(headers);
}
