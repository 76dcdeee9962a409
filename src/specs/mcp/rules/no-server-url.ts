import type { ToolRule } from "../tool-rule.js";

export const noServerUrl: ToolRule = {
  id: "no-server-url",
  severity: "error",
  owner: "Agent Registry",
  locked: true,
  why: "A tool list does not say where its server answers, and a registration must. It matters only once a destination is configured.",
  example: {
    of: "situation",
    bad: "A tool list with no entry in specgate.yml.",
    good: '`specs: { toolspec.json: { url: "https://library.example.com/mcp" } }`',
  },
  check({ policy }, report) {
    if (!policy.registering || policy.url !== undefined) return;
    report({
      path: [],
      message: "A tool list does not say where its server answers, and it cannot be registered without that address.",
      remedy: 'Give this file a "url" under "specs" in specgate.yml, or "register: false".',
    });
  },
};
