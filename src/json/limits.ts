// Each is some ten times the largest public file. Together they bound a run's memory and its depth of recursion.
export const MAX_FILE_BYTES = 2 * 1024 * 1024;
export const MAX_DEPTH = 200;
export const MAX_VALUES = 100_000;
