import { asObject, isObject } from "../../../json/value.js";
import { capitalise, listOf, quote } from "../../common/words.js";
import { isInput, pathOf } from "../schema-index.js";
import { toolLabel } from "../schema-naming.js";
import type { ToolRule } from "../tool-rule.js";

export const undescribedParameters: ToolRule = {
  id: "undescribed-parameters",
  severity: "notice",
  owner: "specgate",
  why: "A model guesses the meaning and the format of a parameter that has no description.",
  example: {
    of: "parameters",
    bad: { since: { type: "string" } },
    good: { since: { type: "string", description: "The earliest day, as YYYY-MM-DD." } },
  },
  check({ schemas }, report) {
    for (const node of schemas.roots) {
      if (!isInput(node)) continue;
      const properties = asObject(node.schema.properties);
      const names = Object.keys(properties).filter((name) => {
        const schema = properties[name];
        return isObject(schema) && !schema.description && schema.$ref === undefined;
      });
      if (names[0] === undefined) continue;
      report({
        path: pathOf(node, "properties", names[0]),
        about: pathOf(node, "properties"),
        message: `${capitalise(toolLabel(node.root.tool))} does not describe ${listOf(names.map(quote))}, so a model has to guess.`,
        remedy: 'Give each parameter a "description".',
      });
    }
  },
};
