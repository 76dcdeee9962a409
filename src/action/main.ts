import { setFailed, setOutput } from "@actions/core";
import { defuse } from "../report/log-safety.js";
import { describeFailure } from "../specs/common/user-error.js";
import { run } from "./run.js";

try {
  await run();
} catch (error) {
  setOutput("valid", false);
  setFailed(defuse(`specgate could not run. ${describeFailure(error)}`));
}
