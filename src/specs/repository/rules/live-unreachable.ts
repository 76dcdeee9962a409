import type { RuleInfo } from "../../common/rule.js";

export const liveUnreachable: RuleInfo = {
  id: "live-unreachable",
  severity: "error",
  owner: "specgate",
  locked: true,
  why: "A server that could not be read was not compared, so its file cannot pass.",
  example: { of: "situation", bad: "The URL answers with a login page.", good: "The URL answers with the card." },
};
