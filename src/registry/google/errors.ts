import { asArray, asObject, asString, type JsonObject } from "../../json/value.js";
import { UserError } from "../../specs/common/user-error.js";
import { type Client, isTransient } from "../client.js";

/** The registry is not as it was listed: a killed run's operation has ended since, or someone else is writing. */
export class StaleListError extends UserError {}

/** An operation fails with a gRPC code. These are the HTTP statuses of google.rpc.Code, by number. */
const HTTP_STATUSES = [200, 499, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401];

export function statusOfOperation(error: JsonObject): number {
  return HTTP_STATUSES[Number(error.code)] ?? 500;
}

export interface Failure {
  status: number;
  /** A google.rpc.Status, or as much of one as the reply had. */
  error: JsonObject;
  project: string;
  isWrite: boolean;
}

export function explain(failure: Failure, client: Client): UserError {
  const { status, error, isWrite } = failure;
  const message = asString(error.message) ?? "";
  const isStale = isWrite && (status === 404 || status === 409 || /already in use/i.test(message));
  const advice = isStale
    ? "Agent Registry holds something that its list did not show: another run, or a service in another location. Run again, and keep runs apart with a concurrency group."
    : adviceOn(failure, message);
  return new (isStale ? StaleListError : UserError)(advice + client.cite(message));
}

function adviceOn({ status, error, project, isWrite }: Failure, message: string): string {
  const reasons = asArray(error.details).map((detail) => asObject(detail).reason);
  if (reasons.includes("SERVICE_DISABLED") || /SERVICE_DISABLED|has not been used in project/.test(message)) {
    return `The Agent Registry API is disabled. Run: gcloud services enable agentregistry.googleapis.com --project ${project}.`;
  }
  if (status === 401) {
    return "Agent Registry did not accept the token (401). It needs an OAuth access token under an hour old: set token_format: access_token on the google-github-actions/auth step, or run gcloud auth print-access-token.";
  }
  if (status === 403) {
    const role = `roles/agentregistry.editor${isWrite ? "" : " (roles/agentregistry.viewer is enough for a plan)"}`;
    return `Agent Registry denied access (403). Check the project's id, and grant the token's account ${role} on ${project}.`;
  }
  if (status === 429) {
    return `A quota of Agent Registry is used up (429). By default a location holds 100 agents and 100 MCP servers, and takes 1,200 requests a minute. Delete unused services (prune deletes this repository's), or raise the quota of ${project} under IAM & Admin > Quotas.`;
  }
  if (status === 404) return "Agent Registry answered 404. Check the project, the location and the registry URL.";
  if (isTransient(status)) return `Agent Registry failed (${status}). Run again later.`;
  return `Agent Registry refused the ${isWrite ? "service" : "request"} (${status}).`;
}
