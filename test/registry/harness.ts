import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import type { Registration } from "../../src/gate/registration.js";
import type { Run } from "../../src/registry/destination.js";
import { openDestination } from "../../src/registry/open.js";
import { reconcile } from "../../src/registry/reconcile.js";
import type { RegistryOutcome } from "../../src/report/registry-outcome.js";
import { startFakeRegistry } from "../support/fake-registry/index.js";

export const REPOSITORY = "acme/agents";

/** Time passes only while someone sleeps, and then at once. */
export function instantClock() {
  let time = 0;
  return {
    now: () => time,
    async sleep(ms: number) {
      const until = time + ms;
      await setImmediate();
      time = Math.max(time, until);
    },
  };
}

export const at = (host: string) => `https://${host}.example.com/rpc`;

export function card(
  path: string,
  name: string,
  hosts: string | string[],
  more: Partial<Registration> = {},
): Registration {
  const urls = [hosts].flat().map(at);
  const description = more.description ?? "Answers questions.";
  const content = {
    name,
    description,
    version: "1.0.0",
    supportedInterfaces: urls.map((url) => ({ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" })),
    capabilities: {},
    skills: [{ id: "answer", name: "Answer", description: "Answers.", tags: ["help"] }],
  };
  return { path, copies: [], kind: "agent-card", name, description, urls, content, ...more };
}

export function tools(path: string, tool: string, host: string, more: Partial<Registration> = {}): Registration {
  const content = { tools: [{ name: tool, inputSchema: { type: "object" } }] };
  return { path, copies: [], kind: "toolspec", urls: [at(host)], content, ...more };
}

/** A service as someone would register it by hand. */
export function byHand({ kind, content, urls }: Registration, description = "Registered by hand.") {
  if (kind === "agent-card") return { description, agentSpec: { type: "A2A_AGENT_CARD", content } };
  const interfaces = urls.map((url) => ({ url, protocolBinding: "JSONRPC" }));
  return { description, interfaces, mcpServerSpec: { type: "TOOL_SPEC", content } };
}

/** A run at the tip of the default branch, where git tracks the given specs and nothing else. */
export function runOf(registrations: Registration[], more: Partial<Run> = {}): Run {
  const paths = new Set(
    [...registrations, ...(more.withheld ?? [])].flatMap((spec) => [spec.path, ...(spec.copies ?? [])]),
  );
  return {
    registrations,
    withheld: [],
    source: { repository: REPOSITORY, commit: "c0ffee" },
    isTracked: (path) => paths.has(path),
    isInTree: (path) => paths.has(path),
    prune: false,
    adopt: false,
    dryRun: false,
    ...more,
  };
}

export async function startGoogle(options = {}) {
  const clock = instantClock();
  const fake = await startFakeRegistry({ now: clock.now, operationMs: 1000, ...options });
  const destination = openDestination({ project: fake.project, url: fake.url, token: fake.token, clock });
  const register = (specs: Registration[], more?: Partial<Run>) => reconcile(destination, runOf(specs, more));
  return { fake, clock, register };
}

/** As `startGoogle`, closed when the test ends. */
export async function google(options = {}) {
  const started = await startGoogle(options);
  onTestFinished(() => started.fake.close());
  return started;
}

/** One line for each row: "path action id", and its status unless that is "done". */
export function rows({ services }: RegistryOutcome) {
  return services.map(({ path, action, id = "-", status }) =>
    [path, action, id, ...(status === "done" ? [] : [status])].join(" "),
  );
}

export function urlsOf(service): string[] {
  return (service.interfaces ?? service.agentSpec.content.supportedInterfaces).map(({ url }) => url);
}
