import type { ServiceOutcome } from "../../report/registry-outcome.js";
import { UserError } from "../../specs/common/user-error.js";
import { quote } from "../../specs/common/words.js";
import { type Access, Client } from "../client.js";
import type { Destination, Run } from "../destination.js";
import { ServicesApi } from "./api.js";
import { sync } from "./sync.js";

const API = "https://agentregistry.googleapis.com";
/** A project's id, perhaps scoped by a domain as old ones are, or its number. Its length is for Google to judge. */
const PROJECT = /^(?:[a-z0-9][a-z0-9.-]*:)?[a-z0-9][a-z0-9-]*$/;

interface Settings extends Partial<Access> {
  project: string;
  location: string;
}

/** Google Cloud Agent Registry. */
export function googleDestination({ project, location, base = new URL(API), token, clock }: Settings): Destination {
  assertPlace(project, location);
  const syncWith = (client: Client, run: Run): Promise<ServiceOutcome[]> =>
    sync(new ServicesApi(client, project, location), client.clock, run);
  return {
    name: `Agent Registry (${project}, ${location})`,
    canList: true,
    idOf: ({ id }) => id,
    sync: token ? (run) => syncWith(new Client({ base, token, clock }), run) : undefined,
  };
}

function assertPlace(project: string, location: string): void {
  if (!PROJECT.test(project)) {
    throw new UserError(
      `The registry project ${quote(project)} is not a Google Cloud project's id or number. Give the id alone, such as "my-project".`,
    );
  }
  const advice = 'Use "global", or a region such as "us-central1".';
  if (location === "us" || location === "eu") {
    throw new UserError(`Agent Registry takes no manual registration in the multi-region "${location}". ${advice}`);
  }
  if (!/^(?:global|[a-z]+(?:-[a-z]+)+\d+)$/.test(location)) {
    throw new UserError(`The registry location ${quote(location)} is not a Google Cloud location. ${advice}`);
  }
}
