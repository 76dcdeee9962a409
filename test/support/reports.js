import { check } from "../../src/gate/check.js";
import { pretty } from "./specs.js";

const read = (files) => (path) => {
  if (!Object.hasOwn(files, path)) return "missing";
  return Buffer.from(typeof files[path] === "string" ? files[path] : pretty(files[path]));
};

/** The gate's report on files that exist only in memory, so that their names can be ones that no disk would take. */
export async function reportOn(files, base) {
  const paths = Object.keys(files);
  const tree = {
    listJson: async () => paths,
    glob: async () => [],
    topLevelNames: () => paths,
    kindOf: (path) => (Object.hasOwn(files, path) ? "file" : undefined),
    open: async () => read(files),
  };
  const statusOf = (path) => (!(path in files) ? "removed" : path in base ? "modified" : "added");
  const baseline = base && {
    changes: new Map(Object.keys({ ...base, ...files }).map((path) => [path, { path, status: statusOf(path) }])),
    isComplete: true,
    unseen: async () => new Set(),
    open: async () => read(base),
  };
  return (await check({ tree, baseline, options: { vars: new Map() } })).report;
}
