import type { Rule } from "../common/rule.js";
import type { Subject } from "../common/subject.js";
import type { SchemaIndex } from "./schema-index.js";
import type { ToolList } from "./tool-list.js";

export type ToolRule = Rule<Subject<ToolList> & { schemas: SchemaIndex }>;
