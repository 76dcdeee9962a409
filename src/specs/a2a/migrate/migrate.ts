import { applyTextEdits, openEditor } from "../../../json/edit/editor.js";
import type { JsonEdit } from "../../../json/edit-types.js";
import { parseJson } from "../../../json/parse.js";
import { isObject, type JsonObject, type JsonPath } from "../../../json/value.js";
import { UserError } from "../../common/user-error.js";
import { readCard } from "../card.js";
import { migrateAuthentication } from "./authentication.js";
import { askForMissing, gatherCapabilities, makeObjects, migrateCapabilities } from "./fields.js";
import { migrateInterfaces } from "./interfaces.js";
import { Interview, type Question } from "./interview.js";
import { settleKeys } from "./keys.js";

export interface MigrateOptions {
  /** The protocol version of the server. It overrules the card's own, but not an interface's. */
  speaks?: string;
  answers: ReadonlyMap<string, string>;
}

export interface Migration {
  /** The 1.0 card. While a question is open, or when there is nothing to do, it is the text as it came. */
  text: string;
  questions: Question[];
  /** The keys that are removed. Their names come from the file, so they need `printable`. */
  homeless: JsonPath[];
  warnings: string[];
}

/** Each stage sees the card as the one before left it. */
type Stage = (card: JsonObject, interview: Interview, speaks?: string) => Iterable<JsonEdit>;

const STAGES: Stage[] = [
  gatherCapabilities,
  settleKeys,
  migrateInterfaces,
  migrateCapabilities,
  migrateAuthentication,
  makeObjects,
  askForMissing,
];

/** Rewrites a card of any version as a 1.0 card, keeping the file's formatting. */
export function migrateCard(original: string, { speaks, answers }: MigrateOptions): Migration {
  const interview = new Interview(answers);
  let text = original;
  let card = parseCard(text);
  for (const stage of STAGES) {
    const edits = [...stage(card, interview, speaks)];
    if (edits.length === 0) continue;
    if (readCard(card).signed) {
      throw new UserError(
        'The card is signed, and migrating it would void the signature. Remove "signatures", migrate, then sign it again.',
      );
    }
    const planned = openEditor(text).plan(edits);
    if (!planned) throw new Error(`The edits of ${stage.name} clash.`);
    text = applyTextEdits(text, planned);
    card = parseCard(text);
  }
  interview.rejectUnaskedAnswers();
  const { questions, homeless, warnings } = interview;
  return { text: questions.length > 0 ? original : text, questions, homeless, warnings: [...warnings] };
}

function parseCard(text: string): JsonObject {
  const { value } = parseJson(text);
  if (!isObject(value)) throw new UserError('The file is not a JSON object. Run "specgate check" to see why.');
  return value;
}
