import pMap from "p-map";
import type { Registration } from "../gate/registration.js";
import { showUrl } from "../http/address.js";
import type { ServiceOutcome } from "../report/registry-outcome.js";
import { UserError } from "../specs/common/user-error.js";
import { type Access, Client, isTransient, WRITES_AT_ONCE } from "./client.js";
import { type Destination, type Run, skipped } from "./destination.js";
import { digest, labelOf, slug, toId } from "./names.js";

/** A catalogue that takes `PUT {url}/{id}`. The contract is in docs/registration.md. */
export function plainDestination({ base, token, clock }: Partial<Access> & { base: URL }): Destination {
  return {
    name: showUrl(base),
    canList: false,
    idOf,
    sync: token ? (run) => sendAll(new Client({ base, token, clock }), run) : undefined,
  };
}

/** With no list to consult, this formula is the service's identity: a change to it would register everything twice. */
function idOf({ id, path }: Registration, repository: string): string {
  return id ?? toId(slug(labelOf(path, repository)), digest(10, repository.toLowerCase(), path));
}

async function sendAll(client: Client, run: Run): Promise<ServiceOutcome[]> {
  const sendOne = async (registration: Registration): Promise<ServiceOutcome> => {
    const id = idOf(registration, run.source.repository);
    const outcome = { path: registration.path, id, ...(await put(client, id, registration, run)) };
    run.onProgress?.(outcome);
    return outcome;
  };
  const sent = await pMap(run.registrations, sendOne, { concurrency: WRITES_AT_ONCE });
  return [...sent, ...run.withheld.map((spec) => skipped(spec))];
}

async function put(
  client: Client,
  id: string,
  { kind, urls, content, path }: Registration,
  { source: { repository, commit } }: Run,
): Promise<Pick<ServiceOutcome, "action" | "status" | "reason">> {
  try {
    const body = { id, kind, url: urls[0] ?? "", content, source: { repository, path, commit } };
    const { ok, status, text } = await client.send("PUT", id, body);
    if (ok) return { action: "send", status: "done" };
    const reason = `The catalogue answered ${status}. ${adviceOn(status)}${client.cite(text)}`;
    return { action: status === 409 ? "conflict" : "send", status: "failed", reason };
  } catch (error) {
    if (error instanceof UserError) return { action: "send", status: "failed", reason: error.message };
    throw error;
  }
}

function adviceOn(status: number): string {
  if (status === 401 || status === 403) return "Check that the registry token is current, and may write there.";
  if (status === 404 || status === 405) return "Check that the registry URL is the one that takes PUT {url}/{id}.";
  if (status === 409) return 'Another repository holds this id. Give the spec another "id" in the config.';
  return isTransient(status) ? "Retries did not help. Run again later." : "It refuses this spec.";
}
