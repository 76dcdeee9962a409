import { KEY_RULES, SAFETY_RULES, SERVICE_RULES, STRUCTURE_RULES } from "../../common/rules/index.js";
import type { CardRule } from "../card-rule.js";
import { apiKeyInQuery } from "./api-key-in-query.js";
import { deprecatedOauthFlow } from "./deprecated-oauth-flow.js";
import { duplicateInterfaceUrl } from "./duplicate-interface-url.js";
import { endpointPath } from "./endpoint-path.js";
import { extendedCardWithoutAuth } from "./extended-card-without-auth.js";
import { fragileSignature } from "./fragile-signature.js";
import { invalidUrl } from "./invalid-url.js";
import { leftoverField } from "./leftover-field.js";
import { legacyAuthentication } from "./legacy-authentication.js";
import { legacyCard } from "./legacy-card.js";
import { legacyFileName } from "./legacy-file-name.js";
import { malformedSignature } from "./malformed-signature.js";
import { missingDefaults } from "./missing-defaults.js";
import { modeNotMediaType } from "./mode-not-media-type.js";
import { noAuthentication } from "./no-authentication.js";
import { noPreferredTransport } from "./no-preferred-transport.js";
import { noSkills } from "./no-skills.js";
import { patchInProtocolVersion } from "./patch-in-protocol-version.js";
import { protocolVersion } from "./protocol-version.js";
import { schemesNotRequired } from "./schemes-not-required.js";
import { securityRequirementShape } from "./security-requirement-shape.js";
import { securitySchemeShape } from "./security-scheme-shape.js";
import { signatureVoided } from "./signature-voided.js";
import { skillWithoutExamples } from "./skill-without-examples.js";
import { undeclaredScope } from "./undeclared-scope.js";
import { undefinedScheme } from "./undefined-scheme.js";
import { undescribedAgent } from "./undescribed-agent.js";
import { unhelpfulTags } from "./unhelpful-tags.js";
import { unknownTransport } from "./unknown-transport.js";
import { unsignedField } from "./unsigned-field.js";
import { versionNotSemver } from "./version-not-semver.js";

/** In order: a rule that knows a cause better comes before those that would only see its symptoms. */
export const CARD_RULES: CardRule[] = [
  ...SAFETY_RULES,
  signatureVoided,
  legacyCard,
  protocolVersion,
  leftoverField,
  legacyAuthentication,
  securitySchemeShape,
  securityRequirementShape,
  malformedSignature,
  ...KEY_RULES,
  missingDefaults,
  noSkills,
  ...STRUCTURE_RULES,
  ...SERVICE_RULES,
  undefinedScheme,
  duplicateInterfaceUrl,
  unsignedField,
  fragileSignature,
  modeNotMediaType,
  unknownTransport,
  noPreferredTransport,
  endpointPath,
  invalidUrl,
  schemesNotRequired,
  apiKeyInQuery,
  deprecatedOauthFlow,
  extendedCardWithoutAuth,
  undeclaredScope,
  noAuthentication,
  legacyFileName,
  undescribedAgent,
  skillWithoutExamples,
  unhelpfulTags,
  versionNotSemver,
  patchInProtocolVersion,
];
