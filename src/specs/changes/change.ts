import type { JsonPath } from "../../json/value.js";

/** Worst first. */
export const IMPACTS = ["breaking", "unknown", "safe"] as const;
export type Impact = (typeof IMPACTS)[number];

/** What one difference between two versions of a spec does to callers. */
export interface Change {
  impact: Impact;
  /** One sentence, such as: Tool "create_issue" now requires "repo". */
  message: string;
  /** Where it shows in the newer file. For a removal the path may lead nowhere: its nearest ancestor stands in. */
  path: JsonPath;
  /** The skill (by id) or tool (by name) concerned. Absent for a change to the card itself. */
  subject?: { name: string; status: "added" | "removed" | "changed" };
  /** A security reviewer wants to see it, even when it is safe for callers. */
  notable?: boolean;
  /** The old and the new wording of a rewritten text, uncut and not yet `printable`. One of them may be empty. */
  rewrite?: { before: string; after: string };
}
