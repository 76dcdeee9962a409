import type { ChangedFile } from "./changes.js";
import type { Conversation, ReviewComment } from "./conversation.js";
import { contains } from "./hunks.js";
import { ownComments, type Signed, sign } from "./marker.js";
import { type Draft, draftComments, type Remark, withoutSuggestion } from "./remarks.js";

export interface ReviewState {
  /** Tells this use of the action from others that write with the same token. */
  instance: string;
  files: readonly ChangedFile[];
  conversation: Conversation;
  /** The most important first. Of several with one key, only the first gets a comment. */
  comments: readonly Remark[];
}

/** A new body for one of our comments, or none to delete it. */
export interface Revision {
  comment: ReviewComment;
  body?: string;
}

interface ReviewPlan {
  drafts: Draft[];
  revisions: Revision[];
  /** The remarks whose comment is already there and stays. */
  kept: Remark[];
}

type Thread = ReviewComment & Signed & { hasReplies: boolean };

/** Counted over the remarks and not over what is new, or each re-run would post the next thirty. */
const MAX_COMMENTS = 30;
const SETTLED = "**No longer reported.** This comment stays because it has replies.";

/** Works out the fewest writes that bring our comments into line with the remarks. */
export function planReview({ instance, files, conversation, comments }: ReviewState): ReviewPlan {
  const remarks = firstOfEachKey(comments);
  const drafts = draftComments([...remarks.values()], files, instance);
  const draftOf = new Map(drafts.map((draft) => [draft.remark, draft]));
  const postable = new Set(drafts.slice(0, MAX_COMMENTS).map(({ remark }) => remark));
  const kept = new Set<Remark>();

  /** What the thread's first comment should say, if it should stay. */
  function textFor(thread: Thread, remark: Remark | undefined): string | undefined {
    if (!remark) return thread.hasReplies ? settled(thread.text) : undefined;
    if (kept.has(remark)) return thread.hasReplies ? remark.body : undefined;
    const draft = draftOf.get(remark);
    if (draft && isInPlace(thread, draft)) return draft.text;
    // A comment cannot be moved, only posted anew. Where it has to stay, a suggestion would replace the wrong lines.
    return thread.hasReplies || !postable.has(remark) ? remark.body : undefined;
  }

  const revisions: Revision[] = [];
  for (const thread of ownThreads(conversation, instance)) {
    const remark = remarks.get(thread.key);
    const text = textFor(thread, remark);
    const body = text === undefined ? undefined : sign(instance, { key: thread.key, text });
    if (remark && body) kept.add(remark);
    if (body !== thread.body) revisions.push({ comment: thread, body });
  }
  return {
    drafts: drafts.filter(({ remark }) => postable.has(remark) && !kept.has(remark)),
    revisions,
    kept: [...kept],
  };
}

function firstOfEachKey(remarks: readonly Remark[]): Map<string, Remark> {
  const firsts = new Map<string, Remark>();
  for (const remark of remarks) if (!firsts.has(remark.key)) firsts.set(remark.key, remark);
  return firsts;
}

/** Those with replies come first: two runs at once can post the same remark, and its discussion is the one to keep. */
function ownThreads({ viewer, reviewComments }: Conversation, instance: string): Thread[] {
  const answered = new Set(reviewComments.map(({ replyTo }) => replyTo));
  return ownComments(reviewComments, { viewer, instance })
    .filter(({ replyTo }) => replyTo === undefined)
    .map((comment) => ({ ...comment, hasReplies: answered.has(comment.id) }))
    .sort((one, other) => Number(other.hasReplies) - Number(one.hasReplies));
}

/** A suggestion replaces the lines under its comment, so those must be exactly its own. */
function isInPlace({ path, lines }: Thread, draft: Draft): boolean {
  if (path !== draft.remark.path || !lines || !contains(lines, draft.lines)) return false;
  return !draft.suggests || contains(draft.lines, lines);
}

function settled(text: string): string {
  return text.startsWith(SETTLED) ? text : `${SETTLED}\n\n${withoutSuggestion(text)}`;
}
