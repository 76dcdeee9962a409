import { clip } from "./words.js";

/** Why specgate could not run, in words that the user can act on. It is shown without a stack trace. */
export class UserError extends Error {}

export function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const message = clip(error instanceof Error ? error.message : String(error), 500);
  const isFromSystem = error instanceof Error && "syscall" in error;
  return isFromSystem
    ? `The system refused: ${message}`
    : `Something unexpected went wrong, which is a bug in specgate: ${message}`;
}
