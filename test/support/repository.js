import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const DEFAULT_BRANCH = "main";
const AUTHOR = { name: "Test", email: "test@example.com", date: "1700000000 +0000" };
/** Nothing of the user's git config or of a surrounding hook reaches these repositories. */
const GIT_ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  ...Object.fromEntries(
    ["AUTHOR", "COMMITTER"].flatMap((role) =>
      Object.entries(AUTHOR).map(([field, value]) => [`GIT_${role}_${field.toUpperCase()}`, value]),
    ),
  ),
};

/**
 * A temporary repository, as GitHub holds it, with `files` committed on "main". Call `remove` when done.
 *
 * Files map a path to a string, bytes, `null` to delete it, `{ symlink: target }` or `{ renamedFrom, content? }`.
 */
export function createRepository(files = {}, { objectFormat = "sha1" } = {}) {
  return new Repository(files, objectFormat);
}

class Repository {
  name = "acme/agents";
  /** By number. */
  pulls = new Map();
  #root = realpathSync(mkdtempSync(join(tmpdir(), "specgate-repository-")));
  #origin = join(this.#root, "origin.git");
  #objectFormat;
  /** Each branch's tips, the oldest first. */
  #tips = new Map();
  #commitCount = 0;

  constructor(files, objectFormat) {
    this.#objectFormat = objectFormat;
    this.#init(this.#origin, "--bare");
    this.commit(DEFAULT_BRANCH, files);
  }

  /** Runs git in the repository, and returns the bytes that it prints. */
  git(args, input) {
    return git(this.#origin, args, input);
  }

  /** The branch's commit, or undefined. */
  tip(branch = DEFAULT_BRANCH) {
    return this.#tips.get(branch)?.at(-1);
  }

  /** Starts or resets a branch at another branch or at a commit. */
  branch(name, from = DEFAULT_BRANCH) {
    return this.#move(name, this.tip(from) ?? from);
  }

  /** Commits on a branch, which starts from "main" if it is new. Returns the commit's id. */
  commit(branch, files) {
    const parent = this.tip(branch) ?? this.tip();
    const script = [
      `commit refs/heads/${branch}\nmark :1\ncommitter ${AUTHOR.name} <${AUTHOR.email}> ${AUTHOR.date}\n`,
      ...data(`Commit ${++this.#commitCount}`),
      parent ? `from ${parent}\n` : "",
      ...Object.entries(files).flatMap(([path, file]) => fileCommands(path, file)),
      "\nget-mark :1\n",
    ];
    const id = line(this.git(["fast-import", "--quiet"], Buffer.concat(script.map((part) => Buffer.from(part)))));
    return this.#record(branch, id);
  }

  /** Opens a pull request from a branch. Later commits on the branch are pushes to it. */
  openPullRequest(branch, { base = DEFAULT_BRANCH, fork = false } = {}) {
    const pull = { number: this.pulls.size + 1, branch, base, fork };
    this.pulls.set(pull.number, pull);
    return pull;
  }

  /** Merges a pull request into its base. Returns the merge commit's id. */
  merge(pull) {
    return this.#move(pull.base, this.#mergeCommit(pull));
  }

  /** The pull request as GitHub's API and events describe it. */
  describe(pull) {
    const side = (ref, name) => ({ ref, sha: this.tip(ref), repo: { full_name: name } });
    return {
      number: pull.number,
      state: "open",
      base: side(pull.base, this.name),
      head: side(pull.branch, pull.fork ? "contributor/agents" : this.name),
    };
  }

  /**
   * What a job has after actions/checkout: `{ workspace, payload, env }`. `subject` is a pull request for
   * pull_request, pull_request_target and merge_group, and else a branch, which is "main" by default.
   */
  checkout(eventName, subject = DEFAULT_BRANCH) {
    const { sha, ref, payload: details, env } = this.#event(eventName, subject);
    const job = mkdtempSync(join(this.#root, "job-"));
    const [workspace, temp] = [join(job, "workspace"), join(job, "temp")];
    this.#clone(workspace, sha, ref);
    mkdirSync(temp);
    const payload = { ...details, repository: { full_name: this.name, default_branch: DEFAULT_BRANCH } };
    writeFileSync(join(temp, "event.json"), JSON.stringify(payload));
    return {
      workspace,
      payload,
      env: {
        CI: "true",
        GITHUB_ACTIONS: "true",
        GITHUB_ACTION: "__OWNER_specgate",
        GITHUB_JOB: "specs",
        GITHUB_WORKFLOW: "Specs",
        GITHUB_WORKFLOW_REF: `${this.name}/.github/workflows/specs.yml@${ref}`,
        GITHUB_RUN_ID: "1",
        GITHUB_RUN_ATTEMPT: "1",
        GITHUB_REPOSITORY: this.name,
        GITHUB_EVENT_NAME: eventName,
        GITHUB_EVENT_PATH: join(temp, "event.json"),
        GITHUB_SHA: sha,
        GITHUB_REF: ref,
        GITHUB_REF_NAME: ref.replace(/^refs\/\w+\//, ""),
        GITHUB_BASE_REF: "",
        GITHUB_HEAD_REF: "",
        GITHUB_WORKSPACE: workspace,
        RUNNER_TEMP: temp,
        ...env,
      },
    };
  }

  remove() {
    rmSync(this.#root, { recursive: true, force: true });
  }

  #event(eventName, subject) {
    const onBranch = (branch) => ({ sha: this.tip(branch), ref: `refs/heads/${branch}` });
    switch (eventName) {
      case "pull_request":
        return {
          sha: this.#mergeCommit(subject),
          ref: `refs/pull/${subject.number}/merge`,
          ...this.#pullEvent(subject),
        };
      case "pull_request_target":
        return { ...onBranch(DEFAULT_BRANCH), ...this.#pullEvent(subject) };
      case "merge_group": {
        const [base, sha] = [this.tip(subject.base), this.#mergeCommit(subject)];
        const ref = `refs/heads/gh-readonly-queue/${subject.base}/pr-${subject.number}-${base}`;
        const group = { base_sha: base, base_ref: `refs/heads/${subject.base}`, head_sha: sha, head_ref: ref };
        return { sha, ref, payload: { action: "checks_requested", merge_group: group } };
      }
      case "push": {
        const { sha, ref } = onBranch(subject);
        const before = this.#tips.get(subject).at(-2);
        const payload = { ref, before: before ?? "0".repeat(sha.length), after: sha, created: !before, deleted: false };
        return { sha, ref, payload };
      }
      default:
        return onBranch(subject);
    }
  }

  #pullEvent(pull) {
    const names = this.git(["diff", "--name-only", "-M", "-z", `${this.tip(pull.base)}...${this.tip(pull.branch)}`]);
    const described = { ...this.describe(pull), changed_files: names.toString().split("\0").length - 1 };
    return {
      payload: { action: "synchronize", number: pull.number, pull_request: described },
      env: { GITHUB_BASE_REF: pull.base, GITHUB_HEAD_REF: pull.branch },
    };
  }

  /** One commit deep, on a local branch for a branch and detached for a pull request. */
  #clone(workspace, sha, ref) {
    const branch = ref.match(/^refs\/heads\/(.+)/)?.[1];
    const remoteRef = branch ? `refs/remotes/origin/${branch}` : ref.replace("refs/", "refs/remotes/");
    this.#init(workspace);
    git(workspace, ["remote", "add", "origin", pathToFileURL(this.#origin).href]);
    git(workspace, ["fetch", "--quiet", "--no-tags", "--no-auto-gc", "--depth=1", "origin", `+${sha}:${remoteRef}`]);
    git(workspace, ["checkout", "--quiet", "--force", ...(branch ? ["-B", branch] : []), remoteRef]);
  }

  #mergeCommit(pull) {
    const [base, head] = [this.tip(pull.base), this.tip(pull.branch)];
    const tree = line(this.git(["merge-tree", "--write-tree", base, head]));
    return line(this.git(["commit-tree", tree, "-p", base, "-p", head, "-m", `Merge ${head} into ${base}`]));
  }

  #init(directory, ...flags) {
    const format = `--object-format=${this.#objectFormat}`;
    git(this.#root, ["init", "--quiet", "--template=", format, "-b", DEFAULT_BRANCH, ...flags, directory]);
  }

  #move(branch, id) {
    this.git(["update-ref", `refs/heads/${branch}`, id]);
    return this.#record(branch, id);
  }

  #record(branch, id) {
    this.#tips.set(branch, [...(this.#tips.get(branch) ?? []), id]);
    return id;
  }
}

function git(cwd, args, input) {
  return execFileSync("git", args, { cwd, input, env: GIT_ENVIRONMENT, maxBuffer: 2 ** 30, stdio: "pipe" });
}

function line(output) {
  return output.toString().trim();
}

/** One file's change, in the language of git fast-import. */
function fileCommands(path, file) {
  const quoted = JSON.stringify(path);
  if (file === null) return [`D ${quoted}\n`];
  if (file.symlink) return [`M 120000 inline ${quoted}\n`, ...data(file.symlink)];
  if (!file.renamedFrom) return [`M 100644 inline ${quoted}\n`, ...data(file)];
  const edit = file.content === undefined ? [] : fileCommands(path, file.content);
  return [`R ${JSON.stringify(file.renamedFrom)} ${quoted}\n`, ...edit];
}

function data(content) {
  return [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
}
