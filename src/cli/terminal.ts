export const PASSED = 0;
export const FAILED = 1;
export const COULD_NOT_RUN = 2;
export type ExitCode = typeof PASSED | typeof FAILED | typeof COULD_NOT_RUN;

/** `hasColors` exists only on a terminal, and obeys NO_COLOR. */
export function wantsColour(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && stream.hasColors();
}

export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  if (lines.length > 0) stream.write(`${lines.join("\n")}\n`);
}
