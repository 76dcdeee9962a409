// Compiles schemas/ and JSON Schema's own meta-schemas into plain functions, so that no run pays for ajv's compiler.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { _, Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import addFormats from "ajv-formats";
import { transformSync } from "esbuild";

const require = createRequire(import.meta.url);
const SCHEMAS = new URL("../schemas/", import.meta.url);
const OUT = new URL("../src/generated/", import.meta.url);
const META_SCHEMAS = pathToFileURL(require.resolve("ajv/dist/refs/json-schema-draft-07.json"));

const load = (url) => JSON.parse(readFileSync(url, "utf8"));
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v, k)]));

/**
 * Replaces each reference by its target. An error's path then leads to the whole schema of its place, and ajv does not
 * copy its list of errors at each call. A meta-schema's reference to itself becomes `true`: specgate walks subschemas itself.
 */
function inline(schema, base) {
  if (Array.isArray(schema)) return schema.map((item) => inline(item, base));
  if (typeof schema !== "object" || schema === null) return schema;
  if (schema.$ref === "#" || schema.$recursiveRef === "#" || schema.$dynamicRef === "#meta") return true;
  if (typeof schema.$ref !== "string") return mapValues(schema, (value) => inline(value, base));
  const { $ref, ...siblings } = schema;
  const [file, pointer] = $ref.split("#");
  const url = file === "" ? base : new URL(file.replace(/(\.json)?$/, ".json"), base);
  const target = pointer
    .split("/")
    .slice(1)
    .reduce((parent, key) => parent[key], load(url));
  return { ...inline(target, url), ...inline(siblings, base) };
}

function generate(schemas, options) {
  const ajv = new Ajv({
    ...options,
    strictTypes: false,
    messages: false,
    unicode: false,
    logger: false,
    code: { source: true, formats: _`formats` },
  });
  addFormats(ajv, { mode: "fast", formats: ["uri"] });
  for (const [name, schema] of Object.entries(schemas)) ajv.addSchema(schema, name);
  const code = standalone(
    ajv,
    mapValues(schemas, (_schema, name) => name),
  );
  // Each error's pointer escapes its keys anew. With `replace`, a key of many slashes takes memory for every one of them.
  const patched = code.replaceAll(
    '.replace(/~/g, "~0").replace(/\\//g, "~1")',
    '.split("~").join("~0").split("/").join("~1")',
  );
  assert(!patched.includes(".replace(/"), "ajv now escapes pointers in another way.");
  return patched;
}

/**
 * Each validator gets a file of its own, which lies beside the bundle and is loaded when it is first used.
 * A run mostly needs one of them, and parsing the others would be a fifth of its time.
 */
function compileOwn(output, files) {
  const getters = Object.entries(files).map(([name, file]) => {
    const url = new URL(file, SCHEMAS);
    const { definitions: _inlined, ...schema } = load(url);
    const formats = `const formats = { uri: ${addFormats.get("uri", "fast")} };`;
    // Messages are worded from the schema, which ajv sets on a compiled validator but not on a standalone one.
    const code = generate({ validate: inline(schema, url) }, { allErrors: true }).replace(
      /const schema\d+ = /,
      "$&exports.schema = ",
    );
    const module = `${formats}${code}module.exports = Object.assign(exports.validate, exports);`;
    writeFileSync(new URL(`${name}.validator.cjs`, OUT), transformSync(module, { minify: true }).code);
    return `get ${name}() { return loaded.${name} ??= load(__dirname + "/${name}.validator.cjs"); }`;
  });
  const opening = 'const loaded = {}, load = (file) => require("node:module").createRequire(file)(file);';
  writeFileSync(new URL(output, OUT), `${opening} module.exports = { ${getters} };`);
}

/** The schema of each keyword of a dialect, gathered from all its vocabularies. */
function keywordsOf(file) {
  const root = new URL(file, META_SCHEMAS);
  const urls = [root, ...(load(root).allOf ?? []).map(({ $ref }) => new URL(`${$ref}.json`, root))];
  const keywords = Object.assign({}, ...urls.map((url) => mapValues(load(url).properties, (s) => inline(s, url))));
  // Draft-07's meta-schema insists on distinct values, which its text only recommends.
  return { ...keywords, enum: { type: "array" } };
}

/** One small validator for each distinct keyword schema: a subschema then costs only the keywords that it has. */
function compileDialects(output, files) {
  const names = new Map();
  const nameOf = (schema) => {
    const text = JSON.stringify(schema, (key, value) =>
      /^(\$comment|default|deprecated)$/.test(key) ? undefined : value,
    );
    if (!names.has(text)) names.set(text, `keyword${names.size}`);
    return names.get(text);
  };
  const tables = Object.entries(files).map(([dialect, file]) => {
    const rows = Object.entries(keywordsOf(file)).map(([keyword, s]) => `["${keyword}",exports.${nameOf(s)}]`);
    return `exports.${dialect}=new Map([${rows}]);`;
  });
  const schemas = Object.fromEntries([...names].map(([text, name]) => [name, JSON.parse(text)]));
  writeFileSync(new URL(output, OUT), generate(schemas, { validateFormats: false }) + tables.join(""));
}

compileOwn("specs.cjs", {
  card10: "agent-card-1.0.schema.json",
  card03: "agent-card-0.3.schema.json",
  cardLegacy: "agent-card-legacy.schema.json",
  toolList: "toolspec.schema.json",
});
compileOwn("config.cjs", { config: "config.schema.json" });
compileDialects("dialects.cjs", {
  draft07: "json-schema-draft-07.json",
  draft2019: "json-schema-2019-09/schema.json",
  draft2020: "json-schema-2020-12/schema.json",
});
