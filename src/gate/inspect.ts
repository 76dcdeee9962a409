import { readDocument } from "../json/document.js";
import { indexLines } from "../json/lines.js";
import { locate } from "../json/locate.js";
import { checkDocument } from "../specs/check.js";
import { judge } from "../specs/common/judge.js";
import type { Policy } from "../specs/common/policy.js";
import type { SpecFile, Subject } from "../specs/common/subject.js";
import { overviewOf } from "../specs/overview.js";
import { unreadableFile } from "../specs/repository/rules/unreadable-file.js";
import type { Spec } from "../specs/spec.js";
import { namingOf } from "./names.js";
import type { FileReport } from "./report.js";
import type { Content, FileTree, Reader } from "./tree.js";

export interface Inspection {
  report: FileReport;
  /** Absent when the file is no spec that can be read. */
  written?: Spec;
  subject?: Subject;
}

export function specFileIn(tree: FileTree, path: string): SpecFile {
  return { path, namedAs: namingOf(path)?.kind, exists: (other) => tree.kindOf(other) === "file" };
}

/** A file's text, for the few findings that need it. Reading it again is cheap, and ten thousand kept texts are not. */
export function textFrom(read: Reader, path: string): () => string {
  return () => {
    const content = read(path);
    return typeof content === "string" ? "" : content.toString();
  };
}

/** One file, by itself. */
export function inspect(
  file: SpecFile,
  content: Content,
  policy: Policy,
  text = textFrom(() => content, file.path),
): Inspection {
  const { path } = file;
  if (typeof content === "string") {
    const findings = judge([unreadableFile], content, { policy });
    return { report: { path, format: "unknown", text, findings, changes: [] } };
  }
  const document = readDocument(content);
  const { findings, written, subject } = checkDocument(file, document, policy);
  const trimmed = subject?.payload.trimmed
    .map((removed) => removed.at(-1))
    .map((key) => (typeof key === "string" ? key : "the 0.3 interface"));
  const report: FileReport = {
    path,
    format: written?.format ?? "unknown",
    text,
    opening: document.value === undefined ? undefined : openingOf(document.text),
    findings,
    overview: written && overviewOf(written),
    serverUrl: written?.kind === "tools" ? policy.url : undefined,
    size: subject && { bytes: subject.payload.bytes, limit: policy.maxBytes },
    trimmed: trimmed?.length ? [...new Set(trimmed)] : undefined,
    changes: [],
  };
  return { report, written, subject };
}

function openingOf(text: string): FileReport["opening"] {
  const [root] = /^\ufeff?[[{]/.test(text) ? [] : locate(text, [{ path: [] }]);
  if (!root) return undefined;
  const { positionAt } = indexLines(text);
  return { start: positionAt(root.range.offset), end: positionAt(root.range.offset + root.range.length) };
}
