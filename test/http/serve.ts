import { onTestFinished } from "vitest";
import { listen } from "../support/peers/listen.js";

/** Ends a peer with the test that started it. */
export async function during(starting) {
  const peer = await starting;
  onTestFinished(() => peer.close());
  return peer;
}

export const serve = (handler) => during(listen(handler));
