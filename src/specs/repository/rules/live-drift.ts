import type { RuleInfo } from "../../common/rule.js";

export const liveDrift: RuleInfo = {
  id: "live-drift",
  severity: "error",
  owner: "specgate",
  locked: true,
  why: "The registry never reads a server by itself, so a file that differs from its server registers an untruth.",
  example: {
    of: "situation",
    bad: "The server has a tool that toolspec.json lacks.",
    good: 'The file after "specgate pull".',
  },
};
