import type { CardRule } from "../card-rule.js";

export const legacyFileName: CardRule = {
  id: "legacy-file-name",
  severity: "warning",
  owner: "A2A",
  why: "Since 0.3, clients look for a card at `/.well-known/agent-card.json`.",
  example: {
    of: "situation",
    bad: "A 1.0 card saved only as `.well-known/agent.json`.",
    good: "The same card as `.well-known/agent-card.json`, with or without the old copy.",
  },
  check({ spec: card, file }, report) {
    const [, folder] = /^((?:.*\/)?\.well-known\/)agent\.json$/i.exec(file.path) ?? [];
    if (card.format === "a2a-legacy" || folder === undefined || file.exists(`${folder}agent-card.json`)) return;
    report({
      path: [],
      message:
        'The card is served only as ".well-known/agent.json", but since A2A 0.3 clients ask for "agent-card.json".',
      remedy: 'Rename it to "agent-card.json", and keep a copy under the old name for older clients.',
    });
  },
};
