import { mergeSettings } from "../../src/config/settings.js";
import { fixContent } from "../../src/gate/fix.js";
import { inspect } from "../../src/gate/inspect.js";
import { namingOf } from "../../src/gate/names.js";
import { asLineReplacement, openEditor } from "../../src/json/edit/editor.js";

const policy = (await mergeSettings({}, { vars: new Map() })).policyFor("");
const fileAt = (path) => ({ path, namedAs: namingOf(path)?.kind, exists: () => false });

export const reportOf = (path, text) => inspect(fileAt(path), Buffer.from(text), policy).report;
export const fixed = (path, text, unsafe) => fixContent(fileAt(path), text, policy, unsafe).text;

/** The text once GitHub has applied the finding's fix as a suggestion. */
export function suggested(text, finding) {
  const { startLine, endLine, text: replacement } = asLineReplacement(text, openEditor(text).plan(finding.fix.edits));
  const lines = text.split(/\r?\n/);
  lines.splice(startLine - 1, endLine - startLine + 1, ...(replacement === "" ? [] : replacement.split("\n")));
  return lines.join(text.includes("\r\n") ? "\r\n" : "\n");
}
