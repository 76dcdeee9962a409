import { printParseErrorCode, visit } from "jsonc-parser";
import type { TextRange } from "./edit-types.js";
import { MAX_DEPTH, MAX_VALUES } from "./limits.js";
import type { JsonPath } from "./value.js";

export type SyntaxCode = ReturnType<typeof printParseErrorCode>;

/** What keeps a text from being plain JSON. */
export type Flaw = { range: TextRange } & (
  | { kind: "comment" | "trailing-comma" | "too-deep" | "too-many-values" | "not-utf8" }
  | { kind: "duplicate-key"; key: string; parent: () => JsonPath }
  | { kind: "syntax"; code: SyntaxCode }
);

/** An object or array that has begun. */
interface Container {
  outer?: Container;
  step: string | number;
  depth: number;
  /** Of an object, its keys so far. */
  keys?: Set<string>;
  items: number;
}

/** Thrown to stop the parser, whose further errors would only echo the first. */
class Fatal {
  flaw: Flaw;
  constructor(flaw: Flaw) {
    this.flaw = flaw;
  }
}

export function findFlaws(source: string): { flaws: Flaw[]; fatal?: Flaw } {
  const flaws: Flaw[] = [];
  let open: Container | undefined;
  let key = "";
  let comma: TextRange | undefined;
  let values = 0;

  /** Gives the value's key or index. */
  function beginValue(offset: number, length: number): string | number {
    if (++values + flaws.length > MAX_VALUES) throw new Fatal({ kind: "too-many-values", range: { offset, length } });
    comma = undefined;
    return !open || open.keys ? key : open.items++;
  }

  function beginContainer(offset: number, keys?: Set<string>): void {
    const depth = open ? open.depth + 1 : 0;
    if (depth >= MAX_DEPTH) throw new Fatal({ kind: "too-deep", range: { offset, length: 1 } });
    open = { outer: open, step: beginValue(offset, 1), depth, keys, items: 0 };
  }

  function endContainer(): void {
    if (comma) flaws.push({ kind: "trailing-comma", range: comma });
    comma = undefined;
    open = open?.outer;
  }

  try {
    visit(
      source,
      {
        onObjectBegin: (offset) => beginContainer(offset, new Set()),
        onArrayBegin: (offset) => beginContainer(offset),
        onObjectEnd: endContainer,
        onArrayEnd: endContainer,
        onLiteralValue: (_value, offset, length) => void beginValue(offset, length),
        onObjectProperty(name, offset, length) {
          const object = open;
          if (object?.keys?.has(name)) {
            flaws.push({ kind: "duplicate-key", key: name, parent: () => pathOf(object), range: { offset, length } });
          }
          object?.keys?.add(name);
          key = name;
        },
        onSeparator(character, offset, length) {
          comma = character === "," ? { offset, length } : undefined;
        },
        onComment: (offset, length) => void flaws.push({ kind: "comment", range: { offset, length } }),
        onError(code, offset, length) {
          throw new Fatal({ kind: "syntax", code: printParseErrorCode(code), range: { offset, length } });
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (error instanceof Fatal) return { flaws: [], fatal: error.flaw };
    throw error;
  }
  return { flaws };
}

function pathOf(container: Container): JsonPath {
  return container.outer ? [...pathOf(container.outer), container.step] : [];
}
