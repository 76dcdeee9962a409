import { REGISTRY_MAX_BYTES } from "../policy.js";
import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { formatNumber } from "../words.js";

const DECIMAL_LIMIT = 10_000;

export const nearSizeLimit: Rule<Subject> = {
  id: "near-size-limit",
  severity: "warning",
  owner: "Agent Registry",
  why: 'Google says "10 KB", but not whether that is 10,000 or 10,240 bytes, nor whether whitespace counts. A file in between may be refused.',
  example: { of: "tool", bad: { description: "Finds a book. ".repeat(705) }, good: { description: "Finds a book." } },
  check({ payload, document: { savedBytes }, policy: { maxBytes, trim } }, report) {
    if (maxBytes === undefined || payload.bytes > maxBytes) return;
    const bytes = formatNumber(payload.bytes);
    if (maxBytes === REGISTRY_MAX_BYTES && payload.bytes > DECIMAL_LIMIT) {
      report({
        path: [],
        message: `The payload is ${bytes} bytes. That fits only if Agent Registry's "10 KB" means 10,240, which Google does not say.`,
        remedy: "Shorten it to 10,000 bytes to be sure.",
      });
    } else if (savedBytes > maxBytes && !trim) {
      report({
        path: [],
        message: `The file as saved is ${formatNumber(savedBytes)} bytes, over the limit of ${formatNumber(maxBytes)}. Its compact payload of ${bytes} fits, but Agent Registry may refuse the file if it is uploaded as it is.`,
        remedy:
          'Register it with specgate, which sends the payload. Setting "trim: true" for this file ends this warning.',
      });
    }
  },
};
