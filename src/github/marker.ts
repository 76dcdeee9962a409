import { createHash } from "node:crypto";
import type { Comment } from "./conversation.js";

/**
 * Each of our comments opens with `<!-- specgate:v1 INSTANCE KEY -->`, and a marker anywhere else counts for nothing.
 * Markers live on in open pull requests: a release that changes them must still read this form.
 */
const MARKER = /^<!-- specgate:v1 ([0-9a-f]{16}) (\w+) -->\n/;
const MAX_BODY_LENGTH = 65_536;

/** Whose comments these are. All workflows write as one bot, so the login alone does not tell them apart. */
export interface Signer {
  viewer: string;
  instance: string;
}

export interface Signed {
  key: string;
  /** The body without its marker. */
  text: string;
}

/** The body to send. What GitHub would refuse as too long is cut off. */
export function sign(instance: string, { key, text }: Signed): string {
  const body = normalise(markerOf(instance, key) + text);
  return body.length <= MAX_BODY_LENGTH ? body : `${body.slice(0, MAX_BODY_LENGTH - 1).replace(/\p{Cs}$/u, "")}…`;
}

export function fitsInComment(instance: string, { key, text }: Signed): boolean {
  return markerOf(instance, key).length + text.length <= MAX_BODY_LENGTH;
}

/** Anyone can paste a marker, so a comment is ours by its author too. GraphQL may give a bot's login without "[bot]". */
export function ownComments<Kind extends Comment>(comments: readonly Kind[], signer: Signer): (Kind & Signed)[] {
  const instanceId = instanceIdOf(signer.instance);
  return comments.flatMap((comment) => {
    if (comment.author !== signer.viewer && comment.author !== `${signer.viewer}[bot]`) return [];
    const body = normalise(comment.body);
    const [marker = "", id, key = ""] = MARKER.exec(body) ?? [];
    return id === instanceId ? [{ ...comment, body, key, text: body.slice(marker.length) }] : [];
  });
}

function markerOf(instance: string, key: string): string {
  return `<!-- specgate:v1 ${instanceIdOf(instance)} ${key} -->\n`;
}

function instanceIdOf(instance: string): string {
  return createHash("sha256").update(instance).digest("hex").slice(0, 16);
}

/** So that a body which GitHub or its editor has tidied does not look changed. */
function normalise(body: string): string {
  return body.replaceAll("\r\n", "\n").trimEnd();
}
