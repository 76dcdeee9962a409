// Distinct specs of a usual size and shape, the same in every run.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const WORDS = `order invoice customer shipment ticket report schedule account payment product warehouse contract
  summary history status region balance forecast document message review policy booking supplier`.split(/\s+/);
const VERBS = ["get", "list", "find", "create", "update", "close", "export", "check"];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const word = (seed) => WORDS[(Math.imul(seed + 1, 2654435761) >>> 8) % WORDS.length];
const sentence = (seed, length) => `Returns the ${times(length, (index) => word(seed * 31 + index)).join(" ")}.`;

export const pretty = (json) => `${JSON.stringify(json, null, 2)}\n`;

/** A2A 0.3, the version that has an official JSON Schema. Every third skill has no examples, which earns a notice. */
export function card(number) {
  return {
    protocolVersion: "0.3.0",
    name: `Agent ${number}`,
    description: sentence(number, 16),
    url: `https://agent-${number}.example.com/a2a`,
    preferredTransport: "JSONRPC",
    version: `1.${number % 10}.0`,
    provider: { organization: "Example", url: "https://example.com" },
    capabilities: { streaming: true, pushNotifications: false },
    securitySchemes: { staff: { type: "http", scheme: "Bearer" } },
    security: [{ staff: [] }],
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain", "application/json"],
    skills: times(3, (index) => ({
      id: `${word(number + index)}-${index}`,
      name: `Handle ${word(number + index)}`,
      description: sentence(number + index, 12),
      tags: times(3, (tag) => word(number + index + tag)),
      examples: index === 2 ? undefined : [sentence(number * 7 + index, 5)],
    })),
  };
}

/** Three errors and three warnings, most with a fix. */
export function faultyCard(number) {
  const { skills, ...rest } = card(number);
  return {
    ...rest,
    capabilities: { streaming: "True" },
    provider: null,
    defaultInputModes: ["text"],
    preferredTransport: "jsonrpc",
    pricing: "free",
    skills: skills.map((skill, index) => (index === 1 ? { ...skill, tags: undefined } : skill)),
  };
}

function parameter(seed) {
  const description = sentence(seed, 3);
  return [
    { type: "string", description },
    { type: "integer", minimum: 1, maximum: 100, description },
    { type: "string", enum: ["open", "closed"], description },
    { type: "array", items: { type: "string" }, description },
  ][seed % 4];
}

function objectSchema(seed, depth) {
  const properties = times(3, (index) => [
    `${word(seed + index)}_${index}`,
    depth > 0 && index > 0 ? objectSchema(seed + index, depth - 1) : parameter(seed + index),
  ]);
  return { type: "object", properties: Object.fromEntries(properties), required: [properties[0][0]] };
}

/** Every fourth tool has no annotations, which earns a notice. */
export function toolList(number, { tools = 16, depth = 0 } = {}) {
  return {
    tools: times(tools, (index) => ({
      name: `${VERBS[index % VERBS.length]}_${word(number + index)}_${index}`,
      description: sentence(number + index, 7),
      inputSchema: objectSchema(number + index, depth),
      annotations: index % 4 === 3 ? undefined : { readOnlyHint: index % 2 === 0, destructiveHint: false },
    })),
  };
}

/** Each definition refers twice to the next, so a comparison that did not remember would take 2^levels steps. */
export function sharedRefs(levels, leaf) {
  const next = (level) => ({ $ref: `#/$defs/d${level + 1}` });
  const definitions = times(levels, (level) => [
    `d${level}`,
    { type: "object", properties: { left: next(level), right: next(level) } },
  ]);
  const $defs = Object.fromEntries([...definitions, [`d${levels}`, leaf]]);
  return { tools: [{ name: "walk", inputSchema: { type: "object", properties: { root: next(-1) }, $defs } }] };
}

/** `count` files, as `{ "specs/7/NAME": text }`. */
export function many(count, name, make) {
  return Object.fromEntries(times(count, (number) => [`specs/${number}/${name}`, pretty(make(number))]));
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function commitAll(folder) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: folder,
    });
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--message=Inputs");
  return folder;
}
