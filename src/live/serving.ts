import { listOf, quote } from "../specs/common/words.js";

/** About how a card is served, not about what it says. */
export interface Remark {
  severity: "warning" | "notice";
  message: string;
  remedy: string;
}

const JSON_TYPE = /^application\/(?:[\w.-]+\+)?json\s*(?:;|$)/i;

export function remarksOnHeaders(headers: Headers): Remark[] {
  return [remarkOnType(headers), remarkOnCaching(headers)].filter((remark) => remark !== undefined);
}

function remarkOnType(headers: Headers): Remark | undefined {
  const type = headers.get("content-type");
  if (type && JSON_TYPE.test(type)) return undefined;
  const served = type ? `as ${quote(type)}` : "with no Content-Type";
  return {
    severity: "warning",
    message: `The card is served ${served}, which a strict client refuses.`,
    remedy: 'Send "Content-Type: application/json".',
  };
}

/** Most agents send neither header, and only lose some traffic by it. "no-cache" and "no-store" are a choice. */
function remarkOnCaching(headers: Headers): Remark | undefined {
  const missing = [
    ...(/max-age=|no-cache|no-store/i.test(headers.get("cache-control") ?? "") ? [] : ['a Cache-Control "max-age"']),
    ...(headers.has("etag") ? [] : ["an ETag"]),
  ];
  if (missing.length === 0) return undefined;
  return {
    severity: "notice",
    message: `The card is served without ${listOf(missing, "or")}. A2A recommends caching headers, so that clients need not download it each time.`,
    remedy: "Add them to the server's answer.",
  };
}
