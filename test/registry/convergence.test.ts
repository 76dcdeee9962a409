import fc from "fast-check";
import { expect, test } from "vitest";
import { readMark } from "../../src/registry/google/mark.js";
import { hasFailures } from "../../src/report/registry-outcome.js";
import { UserError } from "../../src/specs/common/user-error.js";
import { byHand, card, REPOSITORY, startGoogle, tools, urlsOf } from "./harness.js";

// Few values of each, so that paths, URLs, names and ids keep colliding and changing hands.
const path = fc.constantFrom("a.json", "b.json", "c.json", "날씨/toolspec.json", "e/agent-card.json");
const file = fc.record({
  isCard: fc.boolean(),
  name: fc.constantFrom("Weather", "Billing", "날씨", "Foreign"),
  hosts: fc.uniqueArray(fc.constantFrom("u1", "u2", "u3", "u4", "u5", "u6", "u7"), { minLength: 1, maxLength: 2 }),
  id: fc.option(fc.constantFrom("pinned-one", "pinned-two", "pinned-three"), { nil: undefined, freq: 2 }),
});
const fault = fc
  .tuple(
    fc.constantFrom("GET", "POST", "PATCH", "DELETE", undefined),
    fc.constantFrom(1, 2, Infinity),
    fc.constantFrom(
      { status: 429 },
      { status: 503 },
      { status: 403 },
      { drop: "before" },
      { drop: "after" },
      { operationError: { code: 13, message: "internal" } },
    ),
  )
  .map(([method, times, effect]) => ({ method, times, ...effect }));
const index = fc.nat(4);
const event = fc.oneof(
  { weight: 4, arbitrary: fc.record({ type: fc.constant("write"), path, file }) },
  fc.record({ type: fc.constant("move"), index, path }),
  fc.record({ type: fc.constant("delete"), index }),
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom("hosts", "id", "paths"), index, other: index }) },
);
const push = fc.record({
  events: fc.array(event, { minLength: 1, maxLength: 5 }),
  faults: fc.array(fault, { maxLength: 2 }),
  prune: fc.boolean(),
});

function applyEvent(files, event) {
  const paths = [...files.keys()];
  const [one, other] = [event.index, event.other].map((position) => paths[position % paths.length]);
  const [first, second] = [files.get(one), files.get(other)];
  if (event.type === "write") {
    const { hosts, id } = event.file;
    // The check lets no two specs share a URL or an id.
    const rivals = [...files].filter(([path]) => path !== event.path).map(([, rival]) => rival);
    const clashes = rivals.some((rival) => rival.hosts.some((host) => hosts.includes(host)) || (id && rival.id === id));
    if (!clashes) files.set(event.path, event.file);
  } else if (!first) return;
  else if (event.type === "delete") files.delete(one);
  else if (event.type === "move") {
    files.delete(one);
    files.set(event.path, first);
  } else if (event.type === "paths") files.set(one, second).set(other, first);
  else {
    files.set(one, { ...first, [event.type]: second[event.type] });
    files.set(other, { ...second, [event.type]: first[event.type] });
  }
}

function specsOf(files) {
  const specs = [...files].map(([path, { isCard, name, hosts, id }]) =>
    isCard ? card(path, name, hosts, { id }) : tools(path, name, hosts[0], { id }),
  );
  // A run that finds no spec deletes nothing, so one file always stays.
  return [...specs, card("keep.json", "Keep", "keep")];
}

/** The one conflict that only a person can settle: the config gives a spec the id that another spec is living under. */
async function dropIdsOfOthers(files, register) {
  const { services } = await register(specsOf(files), { prune: true, dryRun: true });
  const row = services.find(({ reason }) => /^Its id belongs to .*, which still exists/.test(reason));
  if (!row) return;
  expect(files.get(row.path).id).toBeDefined();
  files.set(row.path, { ...files.get(row.path), id: undefined });
  await dropIdsOfOthers(files, register);
}

test("after any history and any faults, one clean run leaves the registry equal to the repository", async () => {
  const property = fc.asyncProperty(fc.array(push, { minLength: 2, maxLength: 6 }), async (pushes) => {
    const { fake, register } = await startGoogle({ maxPageSize: 4, resourceLagMs: 300 });
    try {
      fake.edit("foreign", byHand(card("x.json", "Foreign", "by-hand")));
      await register([card("a.json", "Billing", "theirs")], { source: { repository: "other/repo", commit: "1" } });
      const foreign = fake.services();

      const files = new Map();
      for (const { events, faults, prune } of pushes) {
        for (const event of events) applyEvent(files, event);
        for (const fault of faults) fake.inject(fault);
        await register(specsOf(files), { prune }).catch((error) => expect(error).toBeInstanceOf(UserError));
        fake.clearFaults();
      }

      await dropIdsOfOthers(files, register);
      const specs = specsOf(files);
      const outcome = await register(specs, { prune: true });
      expect(hasFailures(outcome), JSON.stringify(outcome.services)).toBe(false);
      const { foreign: byPerson, billing, ...own } = fake.services();
      expect({ foreign: byPerson, billing }).toEqual(foreign);
      expect(Object.keys(own)).toHaveLength(specs.length);
      for (const spec of specs) {
        const { id } = outcome.services.find(({ path, action }) => path === spec.path && action !== "delete");
        expect(id).toBe(spec.id ?? id);
        expect(readMark(own[id].description, id)).toMatchObject({ repository: REPOSITORY, path: spec.path });
        expect((own[id].agentSpec ?? own[id].mcpServerSpec).content).toEqual(spec.content);
        expect(urlsOf(own[id])).toEqual(spec.urls);
      }

      const writes = fake.writes().length;
      await register(specs, { prune: true });
      expect(fake.writes()).toHaveLength(writes);
    } finally {
      await fake.close();
    }
  });
  await fc.assert(property, { seed: 2027, numRuns: 120 });
});
