import type { Rule } from "../rule.js";
import type { Subject } from "../subject.js";
import { credential } from "./credential.js";
import { duplicateName } from "./duplicate-name.js";
import { hiddenText } from "./hidden-text.js";
import { insecureEndpoint } from "./insecure-endpoint.js";
import { invalidEndpoint } from "./invalid-endpoint.js";
import { invalidServiceId } from "./invalid-service-id.js";
import { invalidValue } from "./invalid-value.js";
import { invisibleCharacter } from "./invisible-character.js";
import { loopbackEndpoint } from "./loopback-endpoint.js";
import { missingField } from "./missing-field.js";
import { misspeltKey } from "./misspelt-key.js";
import { modelInstruction } from "./model-instruction.js";
import { nearSizeLimit } from "./near-size-limit.js";
import { payloadTooLarge } from "./payload-too-large.js";
import { privateEndpoint } from "./private-endpoint.js";
import { tooManyEntries } from "./too-many-entries.js";
import { unfilledPlaceholder } from "./unfilled-placeholder.js";
import { unknownKey } from "./unknown-key.js";
import { wrongType } from "./wrong-type.js";

/** First, because no other finding may speak for them. */
export const SAFETY_RULES: Rule<Subject>[] = [
  credential,
  hiddenText,
  invisibleCharacter,
  modelInstruction,
  unfilledPlaceholder,
];

export const KEY_RULES: Rule<Subject>[] = [misspeltKey, unknownKey];

export const STRUCTURE_RULES: Rule<Subject>[] = [missingField, wrongType, invalidValue];

export const SERVICE_RULES: Rule<Subject>[] = [
  duplicateName,
  invalidEndpoint,
  insecureEndpoint,
  loopbackEndpoint,
  privateEndpoint,
  payloadTooLarge,
  nearSizeLimit,
  tooManyEntries,
  invalidServiceId,
];
