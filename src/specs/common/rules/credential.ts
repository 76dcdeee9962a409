import { findStrings } from "../../../json/strings.js";
import { findCredentials } from "../credentials.js";
import { placeOf } from "../naming.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { capitalise } from "../words.js";

const REMEDY = "Remove it and revoke it: it is in git's history now.";

export const credential: Rule<Subject> = {
  id: "credential",
  severity: "error",
  owner: "specgate",
  why: "A card or tool list is shown to every caller. specgate never repeats a credential in its output, even with this rule off.",
  example: {
    of: "card",
    bad: { documentationUrl: `https://staff:${"t0psecret"}@docs.example.com` },
    good: { documentationUrl: "https://docs.example.com" },
  },
  check({ spec, strings, document, endpoints }, report) {
    const isSuspect = (text: string): boolean => findCredentials(text, false).length > 0;
    for (const { text, path, isKey } of isSuspect(strings) ? findStrings(spec.json, isSuspect) : []) {
      const isAddress = (spec.kind === "card" ? /^ur[il]$|Url$/ : /^src$/).test(String(path.at(-1)));
      const [found] = findCredentials(text, !isAddress);
      if (!found) continue;
      const message = `${capitalise(placeOf(spec, path))} holds ${found.name}, which every caller could read.`;
      report({ path, onKey: isKey, message, remedy: REMEDY });
    }
    for (const { kind, range } of document.flaws) {
      const [found] = kind === "comment" ? findCredentials(document.text.substr(range.offset, range.length)) : [];
      if (found) report({ path: [], range, message: `This comment holds ${found.name}.`, remedy: REMEDY });
    }
    for (const { text, path, label } of endpoints) {
      const [found] = path.length === 0 ? findCredentials(text, false) : [];
      if (found) report({ path, message: `${label} holds ${found.name}.`, remedy: REMEDY });
    }
  },
};
