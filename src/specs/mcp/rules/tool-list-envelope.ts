import type { JsonEdit } from "../../../json/edit-types.js";
import { asObject } from "../../../json/value.js";
import type { Envelope } from "../tool-list.js";
import type { ToolRule } from "../tool-rule.js";

const ENVELOPES: Record<Exclude<Envelope, "list">, { what: string; title: string; edit: JsonEdit }> = {
  array: { what: "a bare array", title: 'Wrap it in { "tools": … }', edit: { op: "wrap", path: [], key: "tools" } },
  tool: {
    what: "a single tool",
    title: 'Wrap it in { "tools": [ … ] }',
    edit: { op: "wrap", path: [], key: "tools", inArray: true },
  },
  reply: {
    what: "a whole JSON-RPC reply",
    title: 'Keep only its "result"',
    edit: { op: "unwrap", path: [], keep: ["result"] },
  },
};

export const toolListEnvelope: ToolRule = {
  id: "tool-list-envelope",
  severity: "error",
  owner: "Agent Registry",
  refusedByRegistry: true,
  why: "A tool list is an object with one key, `tools`: the result of `tools/list`, without the reply around it.",
  example: { of: "text", bad: '{ "jsonrpc": "2.0", "id": 1, "result": { "tools": [] } }', good: '{ "tools": [] }' },
  check({ spec: { envelope, json } }, report) {
    const { jsonrpc, error, tools } = asObject(json);
    if (jsonrpc && error && tools === undefined && envelope === "list") {
      report({
        path: ["error"],
        covers: ["tools", ...Object.keys(asObject(json))].map((key) => [key]),
        locked: true,
        message: "The file is a server's JSON-RPC error reply, and holds no tools.",
        remedy: 'Mend what the server complains of, and save its tools with "specgate pull tools".',
      });
    }
    if (envelope === "list") return;
    const { what, title, edit } = ENVELOPES[envelope];
    report({
      path: [],
      message: `The file is ${what}, but Agent Registry expects an object with a "tools" list.`,
      remedy: `${title}.`,
      fix: { title, safe: true, edits: [edit] },
    });
  },
};
