import { everyFile, type FileReport, hasProblems, type Report } from "../gate/report.js";
import type { ChangedFile } from "../github/changes.js";
import { contains, firstChangedLine, hunksOf } from "../github/hunks.js";
import type { Remark } from "../github/remarks.js";
import { asLineReplacement, type Editor, openEditor } from "../json/edit/editor.js";
import { findingComment } from "../report/markdown/findings.js";
import { type Placed, placeProblems } from "../report/place.js";
import { isFitToShow } from "../specs/common/credentials.js";
import { fingerprints } from "../specs/common/finding.js";

/** Each suggestion costs a pass over its file, and a review holds far fewer comments than this. */
const MOST_SUGGESTIONS_IN_A_FILE = 60;

/**
 * A remark for each error and warning in a file of the diff. Errors come first, and the files take turns, so that a
 * review's cap leaves no broken file without a comment while another has ten.
 */
export function toRemarks(report: Report, diff: readonly ChangedFile[]): Remark[] {
  const patches = new Map(diff.map(({ path, patch = "" }) => [path, patch]));
  const byFile = everyFile(report).map((file) => {
    const patch = patches.get(file.path);
    return patch !== undefined && hasProblems(file) ? remarksOn(file, patch) : [];
  });
  return [true, false].flatMap((wanted) =>
    inTurns(byFile.map((remarks) => remarks.filter(({ isError }) => isError === wanted))),
  );
}

function inTurns<Item>(lists: Item[][]): Item[] {
  const numbered = lists.flatMap((list) => list.map((item, turn) => ({ item, turn })));
  return numbered.sort((one, other) => one.turn - other.turn).map(({ item }) => item);
}

function remarksOn(file: FileReport, patch: string): (Remark & { isError: boolean })[] {
  const placed = placeProblems(file);
  const text = file.text();
  const keys = fingerprints(file.path, file.findings);
  const canSuggest = placed.some(({ finding }) => finding.fix) && isFitToShow(text);
  const editor: Editor | undefined = canSuggest ? openEditor(text) : undefined;
  let suggestions = 0;
  return placed.map((each) => {
    const { finding } = each;
    const edits =
      finding.fix && suggestions++ < MOST_SUGGESTIONS_IN_A_FILE ? editor?.plan(finding.fix.edits) : undefined;
    const suggestion = edits && asLineReplacement(text, edits);
    return {
      key: keys.get(finding) ?? "",
      path: file.path,
      line: lineInDiff(each, patch),
      body: findingComment(finding, suggestion !== undefined),
      suggestion,
      isError: finding.severity === "error",
    };
  });
}

/** A finding about a whole object, such as a missing key, goes to where the object changed if its start is not shown. */
function lineInDiff({ start: { line }, lastLine }: Placed, patch: string): number {
  const isShown =
    lastLine === line || hunksOf(patch).some((hunk) => contains(hunk, { startLine: line, endLine: line }));
  return isShown ? line : (firstChangedLine(patch, { startLine: line, endLine: lastLine }) ?? line);
}
