// dialects.cjs is written by scripts/compile-schemas.mjs: a validator for the value of each keyword of a dialect.
import type { ValidateFunction } from "ajv";

export const draft07: Map<string, ValidateFunction>;
export const draft2019: Map<string, ValidateFunction>;
export const draft2020: Map<string, ValidateFunction>;
