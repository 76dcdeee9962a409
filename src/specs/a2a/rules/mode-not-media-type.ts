import { asArray } from "../../../json/value.js";
import { placeOf } from "../../common/naming.js";
import { quote } from "../../common/words.js";
import type { CardRule } from "../card-rule.js";
import { knownMode } from "../near-misses.js";

/** As `util.MIMEType` reads one, which is slow because it refuses by throwing. */
const MEDIA_TYPE = /^\s*[\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+\s*(?:;|$)/;

export const modeNotMediaType: CardRule = {
  id: "mode-not-media-type",
  severity: "warning",
  owner: "A2A",
  clients: ["gemini"],
  why: 'Modes are media types. Clients that match or parse them, as the Gemini Enterprise console does, fail on a bare word such as "text".',
  example: { of: "card", bad: { defaultInputModes: ["text"] }, good: { defaultInputModes: ["text/plain"] } },
  check({ spec: card }, report) {
    const owners = [{ json: card.json, path: [] }, ...card.skills];
    for (const { json, path: ownerPath } of owners) {
      for (const key of ownerPath.length > 0
        ? ["inputModes", "outputModes"]
        : ["defaultInputModes", "defaultOutputModes"]) {
        const modes = asArray(json[key]);
        let present: Set<unknown> | undefined;
        for (const [index, mode] of modes.entries()) {
          if (typeof mode !== "string" || MEDIA_TYPE.test(mode)) continue;
          const path = [...ownerPath, key, index];
          const meant = knownMode(mode);
          present ??= new Set(modes);
          const isRepeat = meant !== undefined && present.has(meant);
          const title = isRepeat ? `Remove it, as "${meant}" is there already` : `Write "${meant}"`;
          report({
            path,
            message: `The mode ${quote(mode)} in ${placeOf(card, [...ownerPath, key])} is no media type. A2A expects one, and Gemini Enterprise cannot parse the card.`,
            remedy: meant ? `${title}.` : 'Write a media type, such as "text/plain" or "image/png".',
            fix: meant
              ? { title, safe: true, edits: [isRepeat ? { op: "remove", path } : { op: "set", path, value: meant }] }
              : undefined,
          });
        }
      }
    }
  },
};
