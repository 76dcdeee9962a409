import type { Rule } from "../../common/rule.js";
import type { TextSubject } from "../text-subject.js";
import { duplicateKey } from "./duplicate-key.js";
import { invalidJson } from "./invalid-json.js";
import { jsonComment } from "./json-comment.js";
import { notASpec } from "./not-a-spec.js";
import { overLimit } from "./over-limit.js";
import { trailingComma } from "./trailing-comma.js";

export const TEXT_RULES: Rule<TextSubject>[] = [
  invalidJson,
  overLimit,
  jsonComment,
  trailingComma,
  duplicateKey,
  notASpec,
];
