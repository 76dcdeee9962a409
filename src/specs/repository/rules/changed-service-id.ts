import type { RuleInfo } from "../../common/rule.js";

export const changedServiceId: RuleInfo = {
  id: "changed-service-id",
  severity: "warning",
  owner: "Agent Registry",
  why: "A service cannot be renamed. If the spec is registered under another id, the merge reports a conflict or, with `prune`, makes a new service that has none of the old one's IAM bindings.",
  example: {
    of: "situation",
    bad: 'A pull request changes "id" from shelf to shelf-finder.',
    good: 'It leaves "id" as it is, and renames only the agent.',
  },
};
