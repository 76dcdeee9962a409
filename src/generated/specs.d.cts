// specs.cjs is written by scripts/compile-schemas.mjs.
import type { ValidateFunction } from "ajv";

export const card10: ValidateFunction;
export const card03: ValidateFunction;
export const cardLegacy: ValidateFunction;
export const toolList: ValidateFunction;
