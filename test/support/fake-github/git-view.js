const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" };

/** Reads a repository for the fake. Objects never change, so git is asked each question once. */
export class GitView {
  #repository;
  #answers = new Map();
  #blobs = new Map();

  constructor(repository) {
    this.#repository = repository;
  }

  /** The commit that a branch name or a commit's id stands for, or undefined. */
  resolve(name) {
    return this.#repository.tip(name) ?? (/^[0-9a-f]{40,64}$/.test(name) && this.tree(name) ? name : undefined);
  }

  mergeBase(base, head) {
    return this.#ask(["merge-base", base, head], (output) => output.trim());
  }

  /** A map from each path of a commit, folders included, to its entry. Undefined for an unknown commit. */
  tree(commit) {
    return this.#ask(["ls-tree", "-r", "-t", "-l", "-z", commit], (output) => {
      const entries = [...output.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)\0/g)];
      return new Map(
        entries.map(([, mode, type, sha, size, path]) => [
          path,
          { path, mode, type, sha, ...(type === "blob" && { size: Number(size) }) },
        ]),
      );
    });
  }

  /** The files that `head` changed since it parted from `base`, each with its whole patch. */
  diff(base, head) {
    return this.#ask(["diff", "--raw", "--patch", "--no-abbrev", "-M", "-z", `${base}...${head}`], parseDiff);
  }

  /** The bytes of each blob, or undefined for an unknown id. */
  blobs(ids) {
    const unread = [...new Set(ids)].filter((id) => !this.#blobs.has(id));
    const output = unread.length > 0 && this.#repository.git(["cat-file", "--batch"], `${unread.join("\n")}\n`);
    let offset = 0;
    for (const id of unread) {
      const start = output.indexOf("\n", offset) + 1;
      const [, type, size] = output.toString("utf8", offset, start - 1).split(" ");
      offset = size === undefined ? start : start + Number(size) + 1;
      if (type === "blob") this.#blobs.set(id, output.subarray(start, offset - 1));
    }
    return ids.map((id) => this.#blobs.get(id));
  }

  #ask(args, parse) {
    const key = args.join(" ");
    if (!this.#answers.has(key)) {
      try {
        this.#answers.set(key, parse(this.#repository.git(args).toString()));
      } catch (error) {
        if (!error.status) throw error;
      }
    }
    return this.#answers.get(key);
  }
}

function parseDiff(output) {
  const end = output.indexOf("\0\0");
  if (end < 0) return [];
  const fields = output.slice(0, end).split("\0").values();
  const sections = output
    .slice(end + 2, -1)
    .split("\ndiff --git ")
    .values();
  return Array.from(fields, (record) => {
    const [, , oldId, newId, [letter]] = record.split(" ");
    const previous = letter === "R" ? fields.next().value : undefined;
    // Git shows a file that became a symlink, or the reverse, as a deletion and then an addition.
    if (letter === "T") sections.next();
    return {
      sha: letter === "D" ? oldId : newId,
      filename: fields.next().value,
      previous_filename: previous,
      status: STATUSES[letter],
      patch: sections.next().value.match(/\n(@@ .*)/s)?.[1],
    };
  });
}
