import { KEY_RULES, SAFETY_RULES, SERVICE_RULES, STRUCTURE_RULES } from "../../common/rules/index.js";
import type { ToolRule } from "../tool-rule.js";
import { arrayWithoutItems } from "./array-without-items.js";
import { booleanSchema } from "./boolean-schema.js";
import { contradictoryHints } from "./contradictory-hints.js";
import { danglingRef } from "./dangling-ref.js";
import { draft07Output } from "./draft-07-output.js";
import { exclusiveMinimum } from "./exclusive-minimum.js";
import { insecureIcon } from "./insecure-icon.js";
import { invalidHeaderParameter } from "./invalid-header-parameter.js";
import { invalidPattern } from "./invalid-pattern.js";
import { invalidSchema } from "./invalid-schema.js";
import { localRef } from "./local-ref.js";
import { longToolName } from "./long-tool-name.js";
import { misspeltKeyword } from "./misspelt-keyword.js";
import { noAnnotations } from "./no-annotations.js";
import { noServerUrl } from "./no-server-url.js";
import { nonStringEnum } from "./non-string-enum.js";
import { outputNotObject } from "./output-not-object.js";
import { parameterName } from "./parameter-name.js";
import { partialToolList } from "./partial-tool-list.js";
import { patternLookaround } from "./pattern-lookaround.js";
import { repeatedEnumValue } from "./repeated-enum-value.js";
import { requiredNotDefined } from "./required-not-defined.js";
import { strayParameter } from "./stray-parameter.js";
import { toolListEnvelope } from "./tool-list-envelope.js";
import { toolName } from "./tool-name.js";
import { tupleItems } from "./tuple-items.js";
import { undescribedParameters } from "./undescribed-parameters.js";
import { undescribedTool } from "./undescribed-tool.js";
import { unionAtRoot } from "./union-at-root.js";
import { unknownDialect } from "./unknown-dialect.js";
import { untypedParameter } from "./untyped-parameter.js";
import { wrappedTool } from "./wrapped-tool.js";

/** In order: a rule that knows a cause better comes before those that would only see its symptoms. */
export const TOOL_RULES: ToolRule[] = [
  ...SAFETY_RULES,
  toolListEnvelope,
  partialToolList,
  wrappedTool,
  strayParameter,
  ...KEY_RULES,
  ...STRUCTURE_RULES,
  ...SERVICE_RULES,
  noServerUrl,
  invalidSchema,
  unknownDialect,
  misspeltKeyword,
  danglingRef,
  insecureIcon,
  invalidHeaderParameter,
  undescribedTool,
  toolName,
  longToolName,
  parameterName,
  unionAtRoot,
  tupleItems,
  arrayWithoutItems,
  repeatedEnumValue,
  requiredNotDefined,
  untypedParameter,
  nonStringEnum,
  invalidPattern,
  patternLookaround,
  booleanSchema,
  outputNotObject,
  contradictoryHints,
  localRef,
  draft07Output,
  exclusiveMinimum,
  noAnnotations,
  undescribedParameters,
];
