import { isUtf8 } from "node:buffer";
import { found, Refusal } from "./refusal.js";

const ERROR_TYPES = { 403: "FORBIDDEN", 404: "NOT_FOUND", 422: "UNPROCESSABLE" };
const MUTATIONS = {
  deletePullRequestReviewComment: (state, { id }) => state.delete(state.reviewComments, commentId(state, id)),
  updatePullRequestReviewComment: (state, { pullRequestReviewCommentId: id, body }) =>
    state.edit(state.reviewComments, commentId(state, id), body),
};

/** Knows three operations: the viewer, objects by expression, and changes to review comments. Errors come with 200. */
export function answerGraphql(state, { body: { query, variables = {} } }) {
  const errors = [];
  /** A field that fails is null, and the others go on. */
  const field = (name, resolve) => {
    try {
      return [name, resolve()];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      errors.push({ type: ERROR_TYPES[error.status], path: [name], message: error.errors?.[0] ?? error.message });
      return [name, null];
    }
  };
  const fields = fieldsOf(state, query, variables).map(([name, resolve]) => field(name, resolve));
  return { body: { data: Object.fromEntries(fields), ...(errors.length > 0 && { errors }) } };
}

function fieldsOf(state, query, variables) {
  if (query.startsWith("mutation")) {
    return Array.from(query.matchAll(/(\w+): (\w+)\(input: \$(\w+)\)/g), ([, alias, name, variable]) => [
      alias,
      () => {
        state.require("pull-requests: write");
        MUTATIONS[name](state, variables[variable]);
        return { clientMutationId: null };
      },
    ]);
  }
  if (query.includes("viewer { login }")) return [["viewer", () => ({ login: state.settings.viewer })]];
  if (query.includes("repository(")) return [["repository", () => readObjects(state, query, variables)]];
  throw new Error(`The fake does not know this operation: ${query}`);
}

function commentId(state, nodeId) {
  return found([...state.reviewComments.values()].find(({ node_id }) => node_id === nodeId)).id;
}

function readObjects(state, query, variables) {
  const [, owner, name] = query.match(/repository\(owner: \$(\w+), name: \$(\w+)\)/);
  if (`${variables[owner]}/${variables[name]}` !== state.repository.name) throw new Refusal(404, "Not Found");
  state.require("contents: read");
  const objects = Array.from(
    query.matchAll(/(\w+): object\(expression: \$(\w+)\) \{ \.\.\. on Blob \{ ([^}]+) \}/g),
    ([, alias, variable, selection]) => ({ alias, selection, entry: lookUp(state, variables[variable]) }),
  );
  state.git.blobs(objects.filter(({ entry }) => entry?.type === "blob").map(({ entry }) => entry.sha));
  return Object.fromEntries(
    objects.map(({ alias, selection, entry }) => {
      if (entry?.type !== "blob") return [alias, entry ? {} : null];
      return [alias, select(describeBlob(state, entry), selection)];
    }),
  );
}

/** An expression is "COMMIT" or "COMMIT:PATH". */
function lookUp(state, expression) {
  const [, name, path] = expression.match(/^([^:]*)(?::(.*))?$/s);
  const commit = state.git.resolve(name);
  if (!commit) return undefined;
  return path === undefined ? { type: "commit" } : state.git.tree(commit).get(path);
}

/** The text is for reading, not for hashing: it is converted to UTF-8, loses its BOM, and is cut short. */
function describeBlob(state, { sha, size }) {
  const [bytes] = state.git.blobs([sha]);
  const { maxTextBytes } = state.settings;
  const isBinary = bytes.includes(0);
  const text = new TextDecoder(isUtf8(bytes) ? "utf-8" : "latin1").decode(bytes.subarray(0, maxTextBytes));
  return { oid: sha, byteSize: size, isBinary, isTruncated: size > maxTextBytes, text: isBinary ? null : text };
}

function select(object, selection) {
  const fields = [...selection.matchAll(/(?:(\w+): )?(\w+)/g)];
  return Object.fromEntries(fields.map(([, alias, name]) => [alias ?? name, object[name]]));
}
