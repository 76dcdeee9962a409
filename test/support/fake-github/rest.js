import { found, Refusal } from "./refusal.js";

/** Each route, under /repos/OWNER/NAME, with the permission that it needs and its answer. */
const ROUTES = [
  [/^GET \/pulls\/(\d+)$/, "pull-requests: read", getPull],
  [/^GET \/pulls\/(\d+)\/files$/, "pull-requests: read", listFiles],
  [/^GET \/pulls\/(\d+)\/comments$/, "pull-requests: read", list("listReviewComments")],
  [/^POST \/pulls\/(\d+)\/reviews$/, "pull-requests: write", createReview],
  [/^PATCH \/pulls\/comments\/(\d+)$/, "pull-requests: write", edit("reviewComments")],
  [/^DELETE \/pulls\/comments\/(\d+)$/, "pull-requests: write", remove("reviewComments")],
  [/^GET \/issues\/(\d+)\/comments$/, "pull-requests: read", list("listIssueComments")],
  [/^POST \/issues\/(\d+)\/comments$/, "pull-requests: write", createIssueComment],
  [/^PATCH \/issues\/comments\/(\d+)$/, "pull-requests: write", edit("issueComments")],
  [/^DELETE \/issues\/comments\/(\d+)$/, "pull-requests: write", remove("issueComments")],
  [/^GET \/compare\/(.+)\.\.\.(.+)$/, "contents: read", compare],
  [/^GET \/git\/ref\/heads\/(.+)$/, "contents: read", getBranch],
  [/^GET \/git\/trees\/(.+)$/, "contents: read", getTree],
  [/^GET \/git\/blobs\/(\w+)$/, "contents: read", getBlob],
];

/** Returns `{ status?, headers?, body? }`, or throws a `Refusal`. */
export function answerRest(state, request) {
  if (request.path === "/user") return getUser(state.settings.viewer);
  const prefix = `/repos/${state.repository.name}`;
  const line = request.path.startsWith(prefix) ? `${request.method} ${request.path.slice(prefix.length)}` : "";
  const [pattern, permission, answer] = found(ROUTES.find(([candidate]) => candidate.test(line)));
  state.require(permission);
  return answer(state, request, ...line.match(pattern).slice(1));
}

function getUser(login) {
  if (login.endsWith("[bot]")) throw new Refusal(403, "Resource not accessible by integration");
  return { body: { login } };
}

function getPull(state, _, number) {
  const pull = state.pull(number);
  return { body: { ...state.repository.describe(pull), changed_files: state.pullFiles(pull).length } };
}

function listFiles(state, request, number) {
  return page(request, state.pullFiles(state.pull(number)).slice(0, state.settings.maxPullFiles));
}

function createReview(state, { body }, number) {
  return { body: state.addReview(state.pull(number), body, state.settings.viewer) };
}

function createIssueComment(state, { body }, number) {
  return { status: 201, body: state.addIssueComment(state.pull(number), body.body, state.settings.viewer) };
}

function list(method) {
  return (state, request, number) => page(request, state[method](state.pull(number)));
}

function edit(kind) {
  return (state, { body }, id) => ({ body: state.edit(state[kind], id, body.body) });
}

function remove(kind) {
  return (state, _, id) => {
    state.delete(state[kind], id);
    return { status: 204 };
  };
}

function compare(state, _, ...names) {
  const [base, head] = names.map((name) => found(state.git.resolve(name)));
  const mergeBase = found(state.git.mergeBase(base, head));
  const files = state.changedFiles(base, head).slice(0, state.settings.maxComparedFiles);
  return { body: { base_commit: { sha: base }, merge_base_commit: { sha: mergeBase }, files } };
}

function getBranch(state, _, branch) {
  return {
    body: { ref: `refs/heads/${branch}`, object: { type: "commit", sha: found(state.repository.tip(branch)) } },
  };
}

function getTree(state, { url }, name) {
  const entries = [...state.git.tree(found(state.git.resolve(name))).values()];
  const tree = url.searchParams.has("recursive") ? entries : entries.filter(({ path }) => !path.includes("/"));
  const { maxTreeEntries } = state.settings;
  return { body: { tree: tree.slice(0, maxTreeEntries), truncated: tree.length > maxTreeEntries } };
}

function getBlob(state, _, sha) {
  const bytes = found(state.git.blobs([sha])[0]);
  const content = bytes.toString("base64").replace(/.{1,60}/g, "$&\n");
  return { body: { sha, size: bytes.length, encoding: "base64", content } };
}

function page({ url }, items) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const last = Math.ceil(items.length / size);
  const links = Object.entries({
    ...(number > 1 && { prev: number - 1, first: 1 }),
    ...(number < last && { next: number + 1, last }),
  }).map(([relation, target]) => `<${url.origin}${url.pathname}?per_page=${size}&page=${target}>; rel="${relation}"`);
  return {
    headers: links.length > 0 ? { link: links.join(", ") } : {},
    body: items.slice((number - 1) * size, number * size),
  };
}
