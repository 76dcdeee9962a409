import { placeOf } from "../../common/naming.js";
import { nearest } from "../../common/nearest.js";
import { capitalise, quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";

export const undefinedScheme: CardRule = {
  id: "undefined-scheme",
  severity: "error",
  owner: "A2A",
  why: "A requirement names schemes of `securitySchemes`. For any other name, a client cannot learn how to authenticate.",
  example: {
    of: "card",
    bad: { securityRequirements: [{ schemes: { staf: { list: [] } } }] },
    good: { securityRequirements: [{ schemes: { staff: { list: [] } } }] },
  },
  check({ spec: card, faults }, report) {
    // When "securitySchemes" itself is misspelt or mistyped, that is the cause.
    if (faults.some(({ path, meant }) => path.length === 1 && (meant?.name ?? path[0]) === "securitySchemes")) return;
    const names = new Set(card.schemes.map(({ name }) => name));
    const candidates = [...names].slice(0, 100);
    for (const { path: ownerPath, requirements } of [{ path: [], requirements: card.requirements }, ...card.skills]) {
      for (const { name, path } of requirements.flatMap(({ schemes }) => schemes)) {
        if (names.has(name) || path[0] === "authentication") continue;
        // Defining the scheme mends every use, so only the first is told.
        names.add(name);
        const meant = nearest(name, candidates)?.name;
        report({
          path,
          onKey: true,
          message: `${capitalise(placeOf(card, ownerPath))} requires the scheme ${quote(name)}, which "securitySchemes" does not define. A2A clients cannot learn how to authenticate.`,
          remedy: meant ? `Did you mean ${quote(meant)}?` : 'Define it in "securitySchemes".',
        });
      }
    }
  },
};
