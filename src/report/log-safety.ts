/**
 * CI runners obey "::command" at the start of a line, and "##[command" or "##vso[" anywhere in one. After this, text
 * from a file is only text to them.
 */
export function defuse(text: string): string {
  return text.replace(/##(?=(?:vso)?\[)/g, "## ").replace(/^([^\S\n]*):(?=:)/gm, "$1: ");
}
