import { isDeepStrictEqual } from "node:util";
import type { JsonEdit } from "../../../json/edit-types.js";
import type { JsonObject, JsonPath, JsonValue } from "../../../json/value.js";

/** Writes `value` under `key`, in place of the `older` keys. A new key stands where the first of those stood. */
export function* supersede(
  owner: JsonObject,
  path: JsonPath,
  key: string,
  value: JsonValue,
  older: readonly string[],
): Iterable<JsonEdit> {
  const [place = key, ...others] = [key, ...older].filter((name) => owner[name] !== undefined);
  if (place !== key) yield { op: "rename", path: [...path, place], to: key };
  if (!isDeepStrictEqual(owner[place], value)) yield { op: "set", path: [...path, place], value };
  for (const name of others) yield { op: "remove", path: [...path, name] };
}
