// config.cjs is written by scripts/compile-schemas.mjs.
import type { ValidateFunction } from "ajv";

export const config: ValidateFunction;
