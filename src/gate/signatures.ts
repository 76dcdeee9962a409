import type { TrustedKeys } from "../specs/a2a/signature/jwks.js";
import type { Finding } from "../specs/common/finding.js";
import { toFindings } from "../specs/common/judge.js";
import type { Policy } from "../specs/common/policy.js";
import { unverifiedSignature } from "../specs/repository/rules/unverified-signature.js";
import type { Spec } from "../specs/spec.js";
import type { FileReport } from "./report.js";

/** Verifies a card against the config's `jwks`, if there is one. A malformed signature has been reported already. */
export async function signatureFindings(
  { findings }: FileReport,
  spec: Spec | undefined,
  keys: TrustedKeys | undefined,
  policy: Policy,
): Promise<Finding[]> {
  if (!keys || spec?.kind !== "card") return [];
  if (findings.some(({ rule, severity }) => rule === "malformed-signature" && severity === "error")) return [];
  const { verifyCard } = await import("../specs/a2a/signature/verify.js");
  return toFindings(unverifiedSignature, await verifyCard(spec, keys), policy);
}
