import { diffArrays } from "diff";
import { GitView } from "./git-view.js";
import { found, Refusal, unprocessable } from "./refusal.js";

const MAX_BODY_LENGTH = 65_536;
const COMMENT_FIELDS = ["path", "body", "line", "side", "start_line", "start_side"];

/** What GitHub knows of one repository, and the rules that it holds writes to. */
export class State {
  reviews = [];
  /** Both by id. */
  reviewComments = new Map();
  issueComments = new Map();
  /** Real ids have outgrown 32 bits. */
  #lastId = 3_000_000_000;

  constructor(repository, settings) {
    this.repository = repository;
    this.settings = settings;
    this.git = new GitView(repository);
  }

  /** `permission` is such as "pull-requests: write". */
  require(permission) {
    const [scope, level] = permission.split(": ");
    const granted = this.settings.permissions[scope];
    if (granted !== "write" && granted !== level) throw new Refusal(403, "Resource not accessible by integration");
  }

  pull(number) {
    return found(this.repository.pulls.get(Number(number)));
  }

  changedFiles(base, head) {
    return this.git
      .diff(base, head)
      .map((file) => (file.patch?.length > this.settings.maxPatchLength ? { ...file, patch: undefined } : file));
  }

  pullFiles(pull, head = this.repository.tip(pull.branch)) {
    return this.changedFiles(this.repository.tip(pull.base), head);
  }

  /** All or nothing: one bad comment refuses the review. */
  addReview(pull, { commit_id = this.repository.tip(pull.branch), event, body, comments = [] }, login) {
    if (!this.git.resolve(commit_id)) throw unprocessable("The commitOID is not part of the pull request");
    if (event === "COMMENT" || body) checkBody(body);
    const files = this.pullFiles(pull, commit_id);
    for (const comment of comments) checkComment(comment, files);
    const review = { ...this.#authored(pull, login), commit_id, body, state: event ? "COMMENTED" : "PENDING" };
    this.reviews.push(review);
    for (const comment of event ? comments : []) {
      this.#store(this.reviewComments, { ...this.#authored(pull, login), ...comment, commit_id });
    }
    return review;
  }

  addReply(id, body, login) {
    const parent = found(this.reviewComments.get(id));
    const reply = { ...parent, ...this.#authored(this.pull(parent.number), login), body, in_reply_to_id: id };
    return this.#store(this.reviewComments, reply);
  }

  addIssueComment(pull, body, login) {
    return this.#store(this.issueComments, { ...this.#authored(pull, login), body });
  }

  /** As on GitHub, a token that may write can edit and delete anyone's comment. */
  edit(comments, id, body) {
    return this.#store(comments, { ...found(comments.get(Number(id))), body });
  }

  delete(comments, id) {
    comments.delete(found(comments.get(Number(id))).id);
  }

  listIssueComments(pull) {
    return [...this.issueComments.values()].filter(({ number }) => number === pull.number);
  }

  /** Each comment follows its lines to the present head. It is outdated once they change or leave the diff. */
  listReviewComments(pull) {
    const head = this.repository.tip(pull.branch);
    const files = this.pullFiles(pull);
    const comments = [...this.reviewComments.values()].filter(({ number }) => number === pull.number);
    const blobIdsOf = ({ commit_id, path }) => [commit_id, head].map((id) => this.git.tree(id).get(path)?.sha);
    this.git.blobs(comments.flatMap(blobIdsOf).filter(Boolean));
    return comments.map((comment) => {
      const { line, start_line: start = line } = comment;
      const shift = this.#shift(...blobIdsOf(comment), start, line);
      const patch = files.find(({ filename }) => filename === comment.path)?.patch;
      const isCurrent = shift !== undefined && isInOneHunk(patch, start + shift, line + shift);
      return {
        ...comment,
        commit_id: isCurrent ? head : comment.commit_id,
        line: isCurrent ? line + shift : null,
        start_line: isCurrent && start < line ? start + shift : null,
        original_commit_id: comment.commit_id,
        original_line: line,
      };
    });
  }

  /** How far the lines have moved between two blobs, or undefined if they did not survive together. */
  #shift(oldId, newId, start, end) {
    if (oldId === newId) return 0;
    if (!newId) return undefined;
    const [before, after] = this.git.blobs([oldId, newId]).map((bytes) => bytes.toString().split("\n"));
    let [oldLine, newLine] = [1, 1];
    for (const { added, removed, count } of diffArrays(before, after)) {
      if (!added && !removed && oldLine <= start && end < oldLine + count) return newLine - oldLine;
      if (!added) oldLine += count;
      if (!removed) newLine += count;
    }
    return undefined;
  }

  #authored({ number }, login) {
    const id = ++this.#lastId;
    return { id, node_id: `node-${id}`, number, user: { login, type: login.endsWith("[bot]") ? "Bot" : "User" } };
  }

  #store(comments, comment) {
    checkBody(comment.body);
    comments.set(comment.id, { ...comment, body: comment.body.trimEnd() });
    return comments.get(comment.id);
  }
}

function checkBody(body) {
  if (!body?.trim()) throw unprocessable("Body cannot be blank");
  if (body.length > MAX_BODY_LENGTH) throw unprocessable(`Body is too long (maximum is ${MAX_BODY_LENGTH} characters)`);
}

function checkComment(comment, files) {
  const { path, body, line, start_line: start, side = "RIGHT", start_side: startSide = side } = comment;
  const unknown = Object.keys(comment).find((field) => !COMMENT_FIELDS.includes(field));
  if (unknown) throw unprocessable(`Field ${unknown} is not defined on DraftPullRequestReviewThread`);
  if (side !== "RIGHT" || startSide !== "RIGHT") throw new Error("The fake only knows comments on the head's side.");
  checkBody(body);
  const file = files.find(({ filename }) => filename === path);
  if (!file) throw unprocessable("Path could not be resolved");
  if (start >= line) throw unprocessable("Start line must precede the end line");
  if (!isInOneHunk(file.patch, start ?? line, line)) throw unprocessable("Line could not be resolved");
}

/** Counts the patch's lines one by one, so that it shares no arithmetic with the code under test. */
function isInOneHunk(patch = "", start, end) {
  return patch.split(/\n(?=@@ )/).some((hunk) => {
    const [header, ...lines] = hunk.split("\n");
    const first = Number(header.match(/ \+(\d+)/)?.[1]);
    const shown = lines.filter((text) => /^[ +]/.test(text)).map((_, index) => first + index);
    return shown.includes(start) && shown.includes(end);
  });
}
