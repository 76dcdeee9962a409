import { setFailed, setOutput } from "@actions/core";
import { describeFailure, UserError } from "../specs/common/user-error.js";
import { forLog } from "./log.js";

import(/* webpackMode: "eager" */ "./run.js")
  .then(({ run }) => run(), explainLoading)
  .catch((error: unknown) => {
    setFailed(forLog(`specgate could not run. ${describeFailure(error)}`));
    setOutput("valid", false);
  });

/** GitHub's toolkit parses these as it is imported, which is why that happens where a failure can be caught. */
function explainLoading(error: unknown): never {
  if (error instanceof SyntaxError) throw new UserError("The file at GITHUB_EVENT_PATH is not JSON.");
  if ((error as NodeJS.ErrnoException).code !== "ERR_INVALID_URL") throw error;
  throw new UserError("One of GITHUB_API_URL, https_proxy and http_proxy is not a URL.");
}
