import type { RuleInfo } from "../../common/rule.js";
import { breakingChange } from "./breaking-change.js";
import { changedServiceId } from "./changed-service-id.js";
import { duplicateService } from "./duplicate-service.js";
import { howServed } from "./how-served.js";
import { invalidConfig } from "./invalid-config.js";
import { liveDrift } from "./live-drift.js";
import { liveUnreachable } from "./live-unreachable.js";
import { loosenedConfig } from "./loosened-config.js";
import { staleSignature } from "./stale-signature.js";
import { uncoveredSpec } from "./uncovered-spec.js";
import { unreadableFile } from "./unreadable-file.js";
import { unusedSetting } from "./unused-setting.js";
import { unverifiedSignature } from "./unverified-signature.js";
import { versionStep } from "./version-step.js";

/** Rules that need more than one file's text. Those with no `check` are raised by the layer that learns the fact. */
export const REPOSITORY_RULES: RuleInfo[] = [
  unreadableFile,
  uncoveredSpec,
  duplicateService,
  changedServiceId,
  breakingChange,
  versionStep,
  staleSignature,
  unverifiedSignature,
  liveDrift,
  liveUnreachable,
  howServed,
  invalidConfig,
  unusedSetting,
  loosenedConfig,
];
