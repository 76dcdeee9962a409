import { asString } from "../../../json/value.js";
import { describeValue } from "../../common/naming.js";
import { quote } from "../../common/words.js";
import { isInput, pathOf, type SchemaNode, type SchemaRoot, withKeyword } from "../schema-index.js";
import { schemaLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

const KEYWORD = "x-mcp-header";
const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

export const invalidHeaderParameter: ToolRule = {
  id: "invalid-header-parameter",
  severity: "error",
  owner: "MCP",
  why: "`x-mcp-header` copies an argument into an HTTP header. It must be a header name, unique in the tool, on a string, integer or boolean that is reached through `properties` alone. Clients must drop a tool that breaks this.",
  example: {
    of: "parameters",
    bad: { radius: { type: "number", [KEYWORD]: "Radius" } },
    good: { radius: { type: "integer", [KEYWORD]: "Radius" } },
  },
  check({ schemas }, report) {
    const taken = new Map<SchemaRoot, Set<string>>();
    for (const node of withKeyword(schemas, KEYWORD).filter(isInput)) {
      const names = taken.get(node.root) ?? new Set();
      const [fault, remedy] = faultOf(node, names) ?? [];
      taken.set(node.root, names.add(asString(node.schema[KEYWORD])?.toLowerCase() ?? ""));
      if (!remedy) continue;
      const message = `${schemaLabel(node)} has an "${KEYWORD}" ${fault}. MCP clients must drop the tool.`;
      report({ path: pathOf(node, KEYWORD), message, remedy });
    }
  },
};

function faultOf(node: SchemaNode, taken: ReadonlySet<string>): [fault: string, remedy: string] | undefined {
  const { [KEYWORD]: name, type } = node.schema;
  if (typeof name !== "string" || !HTTP_TOKEN.test(name)) {
    return [`that is ${describeValue(name)}, which is no header name`, "Use letters, digits and hyphens."];
  }
  if (!node.parent || !isPlainProperty(node)) {
    return ['but is not reached through "properties" alone', "Make it a plain parameter, or remove the keyword."];
  }
  if (type !== "string" && type !== "integer" && type !== "boolean") {
    return ["but is not a string, an integer or a boolean", "Change its type, or remove the keyword."];
  }
  if (!taken.has(name.toLowerCase())) return undefined;
  return [
    `of ${quote(name)}, which another parameter has too`,
    "Give each its own header. Letter case does not count.",
  ];
}

function isPlainProperty({ parent, keyword }: SchemaNode): boolean {
  return !parent || (keyword === "properties" && isPlainProperty(parent));
}
