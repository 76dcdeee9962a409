import { MAX_FILE_BYTES } from "../../../json/limits.js";
import type { Problem, Rule } from "../../common/rule.js";

/** Why a path gave no bytes. */
export type Unreadable = "missing" | "folder" | "outside" | "private" | "too-large" | "denied";

const WORDING: Record<Unreadable, [message: string, remedy: string]> = {
  missing: ["The file is not in the checkout, or is a link to nothing.", "Check it out, or mend the link."],
  folder: ["This is a folder or a device, not a file.", "Rename it, or name the file inside it."],
  outside: ["The file is a link that leads out of the repository, and is not followed.", "Commit the file itself."],
  private: [
    "This path holds git's or the runner's credentials, and is never read.",
    "Point the link or glob elsewhere.",
  ],
  "too-large": [`The file is over ${MAX_FILE_BYTES / 2 ** 20} MB, which is past specgate's limit.`, "Split it up."],
  denied: ["The file cannot be read.", "Check its permissions."],
};

export const unreadableFile: Rule<Unreadable> = {
  id: "unreadable-file",
  severity: "error",
  owner: "specgate",
  locked: true,
  why: "A spec that could not be read was not checked, so it cannot pass.",
  example: {
    of: "situation",
    bad: "agent-card.json is a link to a file outside the repository.",
    good: "It is a link to another file of the repository.",
  },
  check: (reason, report) => report(unreadableProblem(reason)),
};

export function unreadableProblem(reason: Unreadable): Problem {
  const [message, remedy] = WORDING[reason];
  return { path: [], message, remedy };
}
