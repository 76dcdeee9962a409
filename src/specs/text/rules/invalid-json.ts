import type { Rule } from "../../common/rule.js";
import { syntaxCause } from "../syntax-causes.js";
import type { TextSubject } from "../text-subject.js";

export const invalidJson: Rule<TextSubject> = {
  id: "invalid-json",
  severity: "error",
  owner: "JSON",
  locked: true,
  why: "No registry or client can read a file that is not JSON in UTF-8.",
  example: { of: "text", bad: "{ 'tools': [] }", good: '{ "tools": [] }' },
  check({ document: { value, text, flaws } }, report) {
    const [flaw] = flaws;
    if (value !== undefined || flaw?.kind === "too-deep" || flaw?.kind === "too-many-values") return;
    const range = flaw?.range ?? { offset: 0, length: 1 };
    if (flaw?.kind === "not-utf8") {
      report({
        path: [],
        range,
        message: "The file is not in UTF-8, which JSON requires.",
        remedy: "Save it as UTF-8.",
      });
    } else {
      report({ path: [], ...syntaxCause(text, flaw?.kind === "syntax" ? flaw.code : undefined, range) });
    }
  },
};
