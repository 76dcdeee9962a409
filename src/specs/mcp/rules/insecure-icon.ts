import { objectsIn } from "../../../json/value.js";
import { quote } from "../../common/words.js";
import { toolLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const insecureIcon: ToolRule = {
  id: "insecure-icon",
  severity: "error",
  owner: "MCP",
  why: "MCP clients must refuse an icon that is not an `https:` or `data:` address.",
  example: {
    of: "tool",
    bad: { icons: [{ src: "http://example.com/book.png" }] },
    good: { icons: [{ src: "https://example.com/book.png" }] },
  },
  check({ spec }, report) {
    for (const tool of spec.tools) {
      if (tool.json.icons === undefined) continue;
      for (const { value, path } of objectsIn(tool.json.icons, [...tool.path, "icons"])) {
        if (typeof value.src !== "string" || /^(https:\/\/|data:)\S/i.test(value.src)) continue;
        report({
          path: [...path, "src"],
          message: `An icon of ${toolLabel(tool)} is at ${quote(value.src)}, but MCP allows only https: and data: addresses.`,
          remedy: "Serve it over https, or embed it.",
        });
      }
    }
  },
};
