#!/usr/bin/env node
import { CommanderError } from "commander";
import { defuse } from "../report/log-safety.js";
import { describeFailure } from "../specs/common/user-error.js";
import { createProgram } from "./program.js";
import { COULD_NOT_RUN } from "./terminal.js";

// "specgate check | head" is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = COULD_NOT_RUN;
});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    // Commander has printed its own message, or the help that was asked for.
    if (!(error instanceof CommanderError)) process.stderr.write(defuse(`specgate: ${describeFailure(error)}\n`));
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  });
