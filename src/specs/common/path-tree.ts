import type { JsonPath } from "../../json/value.js";

/** Notes on places of a document. A look-up costs the length of its path, however long the keys are. */
export class PathTree<Note> {
  private readonly notes: Note[] = [];
  private children?: Map<string | number, PathTree<Note>>;

  add(path: JsonPath, note: Note): void {
    let node: PathTree<Note> = this;
    for (const step of path) {
      node.children ??= new Map();
      const child = node.children.get(step) ?? new PathTree();
      node.children.set(step, child);
      node = child;
    }
    node.notes.push(note);
  }

  /** Whether the place, or one that it lies in, has a note that passes `test`. */
  liesIn(path: JsonPath, test: (note: Note) => boolean = () => true): boolean {
    let node: PathTree<Note> | undefined = this;
    for (const step of path) {
      node = node.children?.get(step);
      if (!node) return false;
      if (node.notes.some(test)) return true;
    }
    return false;
  }

  /** Whether the place, or one inside it, has a note. */
  holds(path: JsonPath): boolean {
    return path.reduce<PathTree<Note> | undefined>((node, step) => node?.children?.get(step), this) !== undefined;
  }
}
