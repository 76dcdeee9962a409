// ajv-cli, installed for this run only.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeFiles } from "./inputs.mjs";
import { node } from "./measure.mjs";

const OWN_SCHEMAS = fileURLToPath(new URL("../../schemas", import.meta.url));

/** Gives `validate(kind, folder)`. Without `officialSchemas` it uses specgate's own, which ajv compiles faster. */
export function installAjvCli(scratch, officialSchemas) {
  const prefix = writeFiles(join(scratch, "peers"), { "package.json": "{}" });
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--silent", "ajv-cli@5", "ajv-formats@3"], {
    cwd: prefix,
  });

  // The roots of the official schemas accept anything, so each is pointed at the definition that matters.
  function official(file, $ref) {
    writeFiles(prefix, { [file]: JSON.stringify({ ...JSON.parse(readFileSync(join(officialSchemas, file))), $ref }) });
    return ["-s", join(prefix, file)];
  }
  function own(file) {
    const common = {
      ...JSON.parse(readFileSync(join(OWN_SCHEMAS, "a2a-common.schema.json"))),
      $id: "a2a-common.schema.json",
    };
    writeFiles(prefix, { "common.json": JSON.stringify(common) });
    return ["-s", join(OWN_SCHEMAS, file), "-r", join(prefix, "common.json")];
  }
  const schemas = officialSchemas
    ? {
        "agent-card.json": official("a2a-0.3.0.json", "#/definitions/AgentCard"),
        "toolspec.json": [...official("mcp-2025-11-25.json", "#/$defs/ListToolsResult"), "--spec=draft2020"],
      }
    : { "agent-card.json": own("agent-card-0.3.schema.json"), "toolspec.json": own("toolspec.schema.json") };

  const bin = join(prefix, "node_modules/ajv-cli/dist/index.js");
  return (name, folder) =>
    node(folder, [bin, "validate", "--strict=false", "-c", "ajv-formats", ...schemas[name], "-d", `specs/*/${name}`]);
}
