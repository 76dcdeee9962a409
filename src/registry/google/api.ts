import { randomUUID } from "node:crypto";
import { asArray, asObject, asString, isObject, type JsonObject } from "../../json/value.js";
import { UserError } from "../../specs/common/user-error.js";
import type { Client } from "../client.js";
import { explain, statusOfOperation } from "./errors.js";
import { type ListedService, readService } from "./service.js";

const MAX_PAGES = 1000;
const OPERATION_MINUTES = 10;
/** Operations take seconds as a rule. The last wait repeats. */
const POLL_WAITS_MS = [200, 300, 600, 1000, 2000, 3000, 5000, 10_000];
const OPERATION_NAME = /^projects\/\w[\w.:-]*\/locations\/[\w-]+\/operations\/\w[\w.-]*$/;
const NOT_THE_API = "The reply is not one of Agent Registry's Services API. Check the registry URL, and any proxy.";

/** The Services API v1 for one project and location. A write resolves when its operation has succeeded. */
export class ServicesApi {
  readonly #client: Client;
  readonly #project: string;
  readonly #services: string;

  constructor(client: Client, project: string, location: string) {
    this.#client = client;
    this.#project = project;
    this.#services = `projects/${project}/locations/${location}/services`;
  }

  async list(): Promise<ListedService[]> {
    const services = new Map<string, ListedService>();
    const tokens = new Set<string>();
    for (let pageToken = ""; !tokens.has(pageToken) && tokens.size < MAX_PAGES; ) {
      tokens.add(pageToken);
      const query = new URLSearchParams({ pageSize: "100", ...(pageToken && { pageToken }) });
      const page = await this.#call("GET", `${this.#services}?${query}`);
      for (const service of asArray(page.services).map(asObject).map(readService)) services.set(service.id, service);
      pageToken = asString(page.nextPageToken) ?? "";
      if (!pageToken) return [...services.values()];
    }
    throw new UserError("Agent Registry's list of services does not end, so no plan can be made. Run again later.");
  }

  create(id: string, body: JsonObject): Promise<ListedService> {
    return this.#write("POST", this.#services, { serviceId: id }, body);
  }

  /** The mask also names what only the old body has, which clears it: an adopted agent's `interfaces`. */
  update(service: ListedService, body: JsonObject): Promise<ListedService> {
    const updateMask = Object.keys({ ...service.body, ...body }).join(",");
    return this.#write("PATCH", this.#pathOf(service.id), { updateMask }, body);
  }

  async delete(id: string): Promise<undefined> {
    await this.#write("DELETE", this.#pathOf(id), {});
  }

  #pathOf(id: string): string {
    return `${this.#services}/${encodeURIComponent(id)}`;
  }

  /** The client's retries repeat the URL, and so the requestId, which makes the registry act once. */
  async #write(
    method: string,
    path: string,
    params: Record<string, string>,
    body?: JsonObject,
  ): Promise<ListedService> {
    const query = new URLSearchParams({ ...params, requestId: randomUUID() });
    const { error, response } = await this.#finish(await this.#call(method, `${path}?${query}`, body));
    if (isObject(error)) throw this.#failure(statusOfOperation(error), error, true);
    return readService(asObject(response));
  }

  async #finish(started: JsonObject): Promise<JsonObject> {
    const { clock } = this.#client;
    const deadline = clock.now() + OPERATION_MINUTES * 60_000;
    const name = asString(started.name) ?? "";
    let operation = started;
    for (let polls = 0; operation.done !== true; polls++) {
      if (!OPERATION_NAME.test(name)) throw new UserError(NOT_THE_API);
      if (clock.now() > deadline) {
        throw new UserError(
          `Agent Registry was still working after ${OPERATION_MINUTES} minutes. It may yet succeed: run again later.`,
        );
      }
      await clock.sleep(POLL_WAITS_MS[Math.min(polls, POLL_WAITS_MS.length - 1)] as number);
      operation = await this.#call("GET", name);
    }
    return operation;
  }

  async #call(method: string, path: string, body?: JsonObject): Promise<JsonObject> {
    const { ok, status, json } = await this.#client.send(method, `v1/${path}`, body);
    if (!ok) throw this.#failure(status, asObject(asObject(json).error), method !== "GET");
    if (!isObject(json)) throw new UserError(NOT_THE_API);
    return json;
  }

  #failure(status: number, error: JsonObject, isWrite: boolean): UserError {
    return explain({ status, error, project: this.#project, isWrite }, this.#client);
  }
}
