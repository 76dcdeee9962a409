import { describe } from "vitest";
import { tool, toolList } from "../support/specs.js";
import { respelt, TRIM, table, withInput, withTool } from "./support.js";

const TOOL = "/tools/0";
const INPUT = `${TOOL}/inputSchema`;
const OUTPUT = `${TOOL}/outputSchema`;
const A = `${INPUT}/properties/a`;
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const parameter = (schema, root) => withInput({ ...root, properties: { a: { description: "A.", ...schema } } });
const withOutput = (schema) => withTool({ outputSchema: { type: "object", ...schema } });

describe("envelopes", () => {
  const ENVELOPE = "error tool-list-envelope";
  const reply = (result) => ({ jsonrpc: "2.0", id: 1, result });
  const blank = tool({ description: "" });
  table([
    [
      {
        $schema: "./toolspec.schema.json",
        ...toolList(),
        resultType: "complete",
        ttlMs: 1,
        cacheScope: "public",
        _meta: {},
      },
    ],
    [{ ...toolList(), nextCursor: null }],
    [{ ...toolList(), nextCursor: "2" }, "error partial-tool-list /nextCursor"],
    [{ ...toolList(), server: "library" }, "warning unknown-key /server key", { says: "not registered" }],
    [{}, "error missing-field", { path: "toolspec.json" }],
    [{ jsonrpc: "2.0", id: 1, error: { code: -32601 } }, `${ENVELOPE} /error`, { path: "toolspec.json" }],
    [toolList({ type: "function", function: tool() }), `error wrapped-tool ${TOOL}`, { fix: toolList() }],
    [toolList({ function: tool(), title: "Find" }), `error wrapped-tool ${TOOL}`, { says: 'Tool "find_book"' }],
    [{ tools: { find_book: tool() } }, "error wrong-type /tools"],
    [{ tool: [tool()] }, "error misspelt-key /tool key", { path: "toolspec.json", fix: toolList() }],
    [[blank], [ENVELOPE, "warning undescribed-tool /0/description"], { fix: toolList(blank) }],
    [blank, [ENVELOPE, "warning undescribed-tool /description"], { fix: toolList(blank) }],
    [reply({ tools: [5] }), [ENVELOPE, "error wrong-type /result/tools/0"], { fix: { tools: [5] } }],
    [
      reply({ tools: [], nextCursor: "2" }),
      [ENVELOPE, "error partial-tool-list /result/nextCursor"],
      { fix: { tools: [], nextCursor: "2" } },
    ],
  ]);
});

describe("a tool's fields", () =>
  table([
    [
      withTool({
        title: "Find",
        icons: [{ src: "data:image/png;base64,AA" }],
        execution: { taskSupport: "optional" },
        _meta: { a: 1 },
      }),
    ],
    [withTool({ name: undefined }), `error missing-field ${TOOL}`],
    [withTool({ name: "" }), `error invalid-value ${TOOL}/name`],
    [withTool({ inputSchema: undefined }), `error missing-field ${TOOL}`, { says: 'Tool "find_book"' }],
    [withTool({ inputSchema: "{}" }), `error wrong-type ${INPUT}`],
    [withTool({ inputSchema: {} }), `error missing-field ${INPUT}`, { fix: withInput() }],
    [withInput({ type: "array" }), `error invalid-value ${INPUT}/type`],
    [
      toolList(respelt(tool(), "inputSchema", "parameters")),
      `error misspelt-key ${TOOL}/parameters key`,
      { fix: toolList() },
    ],
    [withTool({ outputSchema: null }), `error wrong-type ${OUTPUT}`, { fix: toolList() }],
    [toolList(tool(), tool()), "error duplicate-name /tools/1/name"],
    [toolList(tool(), tool({ name: "Find_Book" }))],
    [withTool({ icons: [{ src: "javascript:void(0)" }] }), `error insecure-icon ${TOOL}/icons/0/src`],
    [withTool({ price: 1 }), `warning unknown-key ${TOOL}/price key`],
    [withTool({ price: 1 }), [], TRIM],
    [
      withTool({ openWorldHint: false }),
      `warning unknown-key ${TOOL}/openWorldHint key`,
      { says: 'into "annotations"' },
    ],
    [withTool({ description: undefined }), `warning undescribed-tool ${TOOL}`],
    [
      withTool({ description: " " }),
      `error undescribed-tool ${TOOL}/description`,
      { config: { clients: ["bedrock"] } },
    ],
    [withTool({ name: "a".repeat(50) })],
    [withTool({ name: "a".repeat(64) }), `notice long-tool-name ${TOOL}/name`],
    [withTool({ name: "a".repeat(65) }), `warning tool-name ${TOOL}/name`],
    [withTool({ name: "a.b" }), `warning tool-name ${TOOL}/name`, { config: { clients: ["gemini"] } }],
    [withTool({ name: "a.b" }), `error tool-name ${TOOL}/name`, { config: { clients: ["openai"] } }],
    [withTool({ name: "a.b" }), [], { config: { clients: ["openai"] }, own: { rules: { "tool-name": "off" } } }],
    [withTool({ annotations: undefined }), `notice no-annotations ${TOOL}`],
    [
      withTool({ annotations: { readOnlyHint: "true" } }),
      `error wrong-type ${TOOL}/annotations/readOnlyHint`,
      { fix: toolList() },
    ],
    ...["readOnly", "readonlyHint", "read_only_hint"].map((key) => [
      withTool({ annotations: { [key]: true } }),
      `warning misspelt-key ${TOOL}/annotations/${key} key`,
      { guess: toolList() },
    ]),
    [
      withTool({ annotations: { readOnlyHint: true, destructiveHint: true } }),
      `warning contradictory-hints ${TOOL}/annotations/destructiveHint`,
    ],
  ]));

/** Each is tried on a parameter, deep inside one, in a definition, and in an output schema. */
const ANYWHERE = [
  [{ type: "text" }, "error invalid-schema", "/type"],
  [{ type: "string", minLength: -1 }, "error invalid-schema", "/minLength"],
  [{ type: "string", required: true }, "error invalid-schema", "/required"],
  [{ type: "string", enum: "a" }, "error invalid-schema", "/enum"],
  [{ type: "array", items: [{ type: "string" }] }, "error invalid-schema", "/items"],
  [{ type: "object", properties: { b: "string" } }, "error invalid-schema", "/properties/b"],
  [{ $ref: "#/$defs/Gone" }, "error dangling-ref", "/$ref"],
  [{ $ref: "https://example.com/book.json" }, "error dangling-ref", "/$ref"],
  [{ type: ["array", "null"] }, "warning array-without-items", ""],
  [{ type: "object", required: ["b"] }, "warning required-not-defined", "/required/0"],
  [{ type: "string", pattern: "\\-" }, "warning invalid-pattern", "/pattern"],
  [{ type: "string", pattern: "\\p{Nothing}" }, "warning invalid-pattern", "/pattern"],
];

/** Model providers never see an output schema. */
const IN_INPUTS = [
  [{ type: "integer", enum: [1] }, "warning non-string-enum", "/enum/0"],
  [{ type: "string", enum: ["a", ""] }, "warning non-string-enum", "/enum/1"],
  [{ type: "string", pattern: "(?<!a)b" }, "warning pattern-lookaround", "/pattern"],
  [{ type: "object", patternProperties: { "(?!a)": {} } }, "warning pattern-lookaround", "/patternProperties/(?!a)"],
  [{ type: "object", properties: { b: {} } }, "warning untyped-parameter", "/properties/b"],
  [{ type: "object", properties: { "b[]": { type: "string" } } }, "warning parameter-name", "/properties/b[] key"],
  [{ type: "object", properties: { b: true } }, "warning boolean-schema", "/properties/b"],
  [{ type: "number", exclusiveMinimum: 0 }, "notice exclusive-minimum", "/exclusiveMinimum"],
];

const inInputs = ([schema, finding, tail]) => [
  [parameter(schema), `${finding} ${A}${tail}`],
  [parameter({ anyOf: [{ type: "array", items: schema }] }), `${finding} ${A}/anyOf/0/items${tail}`],
  [withInput({ $defs: { B: schema } }), `${finding} ${INPUT}/$defs/B${tail}`],
];

describe("wherever a schema stands", () =>
  table([
    ...ANYWHERE.flatMap((row) => [
      ...inInputs(row),
      [withOutput({ properties: { a: row[0] } }), `${row[1]} ${OUTPUT}/properties/a${row[2]}`],
    ]),
    ...IN_INPUTS.flatMap((row) => [...inInputs(row), [withOutput({ properties: { a: row[0] } })]]),
  ]));

describe("schemas", () => {
  const text = { type: "string", description: "A." };
  const tuple = { type: "array", items: [{ type: "string" }] };
  const referring = ($ref, root) => parameter({ $ref }, root);
  const LOCAL = `notice local-ref ${A}/$ref`;
  table([
    [withInput({ properties: { properties: text, description: text, type: text, required: text } })],
    [parameter({ type: "object", "x-own": { type: 5 }, default: { $ref: "#/gone" }, examples: [{ type: "array" }] })],
    [parameter({ type: "string", pattern: "^[(?=]\\(?=\\p{L}\\\\(?<name>a)$" })],
    [parameter({ type: "object", additionalProperties: false })],
    [withInput({ if: { properties: { a: { const: 1 } } }, else: { required: ["b"] } })],
    [
      withTool({ inputSchema: { city: text, required: ["city"] } }),
      `error stray-parameter ${INPUT}`,
      { says: 'into "properties"' },
    ],
    [withTool({ inputSchema: { city: "string" } }), `error stray-parameter ${INPUT}`],
    [withInput({ city: text }), `warning stray-parameter ${INPUT}`],
    [withInput({ "x-own": text, own: { a: 1 }, additionalProperties: text })],
    [
      withInput({ propertes: { a: text } }),
      `warning misspelt-keyword ${INPUT}/propertes key`,
      { guess: withInput({ properties: { a: text } }) },
    ],
    ...["requried", "Required"].map((key) => [
      parameter(text, { [key]: ["a"] }),
      `warning misspelt-keyword ${INPUT}/${key} key`,
      { guess: parameter(text, { required: ["a"] }) },
    ]),
    [
      parameter({ type: "array", item: text }),
      [`warning array-without-items ${A}`, `warning misspelt-keyword ${A}/item key`],
      { guess: parameter({ type: "array", items: text }) },
    ],
    [parameter({ ...text, item: text, "x-properties": { b: text } }, { requires: ["login"] })],
    [
      parameter({ ...text, readOnly: "yes" }),
      `error invalid-schema ${A}/readOnly`,
      { fix: parameter({ ...text, readOnly: true }) },
    ],
    [parameter({ type: "String" }), `error invalid-schema ${A}/type`, { fix: parameter({ type: "string" }) }],
    [parameter({ type: "int" }), `error invalid-schema ${A}/type`, { guess: parameter({ type: "integer" }) }],
    [
      parameter({ type: "string", format: null }),
      `error invalid-schema ${A}/format`,
      { fix: parameter({ type: "string" }) },
    ],
    [
      parameter({ type: "number", maximum: 5, exclusiveMaximum: true }),
      `error invalid-schema ${A}/exclusiveMaximum`,
      { fix: parameter({ type: "number", exclusiveMaximum: 5 }) },
    ],
    [
      withInput({ properties: { required: ["a"] } }),
      `error invalid-schema ${INPUT}/properties/required`,
      { says: "Move" },
    ],
    [parameter(tuple, { $schema: DRAFT_07 }), `warning tuple-items ${A}/items`],
    [parameter(tuple, { $schema: "https://json-schema.org/draft/2019-09/schema" }), `warning tuple-items ${A}/items`],
    [
      withInput({ $schema: "http://json-schema.org/draft-04/schema#", exclusiveMaximum: true }),
      `warning unknown-dialect ${INPUT}/$schema`,
    ],
    [withOutput({ $schema: DRAFT_07, properties: { a: tuple } }), `notice draft-07-output ${OUTPUT}/$schema`],
    [withOutput({ type: "string" }), `warning output-not-object ${OUTPUT}/type`],
    [withOutput({ type: undefined }), `warning output-not-object ${OUTPUT}`],
    [withOutput({ properties: { a: true } }), `warning boolean-schema ${OUTPUT}/properties/a`],
    ...["oneOf", "anyOf", "allOf"].flatMap((keyword) => [
      [withInput({ [keyword]: [{ required: ["a"] }] }), `warning union-at-root ${INPUT}/${keyword}`],
      [withOutput({ [keyword]: [{ required: ["a"] }] })],
    ]),
    [parameter({ enum: ["b"] }), `warning untyped-parameter ${A}`, { fix: parameter({ enum: ["b"], type: "string" }) }],
    [
      parameter({ type: "string", enum: ["b", "b"] }),
      `warning repeated-enum-value ${A}/enum/1`,
      { fix: parameter({ type: "string", enum: ["b"] }) },
    ],
    [parameter({ type: "array" }), `error array-without-items ${A}`, { config: { clients: ["vscode"] } }],
    [
      withOutput({ properties: { a: { type: "array" } } }),
      `warning array-without-items ${OUTPUT}/properties/a`,
      { config: { clients: ["vscode"] } },
    ],
    [
      withInput({ properties: { title: text }, required: ["titel"] }),
      `warning required-not-defined ${INPUT}/required/0`,
      { says: 'mean "title"' },
    ],
    [parameter({ type: "string", description: undefined }), `notice undescribed-parameters ${A}`],
    [referring("#"), LOCAL],
    [referring("#/$defs/a~1b%20c", { $defs: { "a/b c": text } }), LOCAL],
    [referring("#shelf", { $defs: { B: { $anchor: "shelf" } } }), LOCAL],
    [referring("#shelf", { $schema: DRAFT_07, definitions: { B: { $id: "#shelf" } } }), LOCAL],
    [referring("b.json", { $id: "https://example.com/a.json", $defs: { B: { $id: "b.json" } } }), LOCAL],
    [referring("#/constructor"), `error dangling-ref ${A}/$ref`],
    [referring("#/%"), `error dangling-ref ${A}/$ref`],
    [referring("#", { $anchor: { toString: 1 } }), [`error invalid-schema ${INPUT}/$anchor`, LOCAL]],
  ]);
});

describe("x-mcp-header", () => {
  const header = (name, type = "string") => ({ type, description: "A.", "x-mcp-header": name });
  const FAULT = "error invalid-header-parameter";
  table([
    [parameter({ type: "object", properties: { b: header("Region"), c: header("Floor", "integer") } })],
    ...[header(""), header("A b"), header({ toString: 1 }), header("A", "number"), header("A", "object")].map(
      (schema) => [parameter(schema), `${FAULT} ${A}/x-mcp-header`],
    ),
    [withInput({ properties: { b: header("Region"), a: header("REGION") } }), `${FAULT} ${A}/x-mcp-header`],
    [parameter({ type: "array", items: header("A") }), `${FAULT} ${A}/items/x-mcp-header`],
    [
      toolList(
        ...["a", "b"].map((name) => tool({ name, inputSchema: { type: "object", properties: { a: header("A") } } })),
      ),
    ],
  ]);
});
