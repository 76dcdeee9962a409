import { quote } from "../../common/words.js";
import { pathOf } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const unknownDialect: ToolRule = {
  id: "unknown-dialect",
  severity: "warning",
  owner: "MCP",
  why: "Clients need only support JSON Schema 2020-12. specgate checks that, 2019-09 and draft-07.",
  example: {
    of: "tool",
    bad: { inputSchema: { $schema: "http://json-schema.org/draft-04/schema#", type: "object" } },
    good: { inputSchema: { type: "object" } },
  },
  check({ schemas }, report) {
    for (const node of schemas.roots) {
      if (node.root.dialect) continue;
      report({
        path: pathOf(node, "$schema"),
        message: `${schemaLabel(node)} is in the dialect ${quote(String(node.schema.$schema))}, which specgate cannot check and MCP clients need not support.`,
        remedy: 'Write it in JSON Schema 2020-12, and leave "$schema" out.',
      });
    }
  },
};
