name: specgate
description: Check A2A agent cards and MCP tool lists in pull requests, and register them on merge.
branding: { icon: check-circle, color: green }

inputs:
  github-token:
    description: Reads the pull request, and writes the review and the summary comment.
    default: ${{ github.token }}
  files:
    description: Globs of the specs to check, one per line. They replace the config's.
  ignore:
    description: Globs of files to leave out, one per line. They replace the config's.
  config:
    description: The config file. By default `specgate.yml`, if there is one.
  scope:
    description: "`changed` or `all`. By default `changed` on pull requests and merge groups, and `all` elsewhere."
  fail-on:
    description: "`error`, `warning` or `never`. A file with errors is never registered, whatever this says."
    default: error
  review:
    description: Whether to comment on the offending lines.
    default: "true"
  comment:
    description: Whether to keep one summary comment on the pull request.
    default: "true"
  instance:
    description: Tells this step's comments from those of the other legs of a matrix. Set it when the matrix is in a calling workflow.
    default: ${{ strategy.job-index }}
  sarif-file:
    description: Where to write the findings as SARIF.
  registry-project:
    description: The Google Cloud project of an Agent Registry to register with.
  registry-location:
    description: That registry's location.
    default: global
  registry-url:
    description: Alone, a plain HTTP catalogue to register with. With a project, the base URL of Google's API.
  registry-token:
    description: The registry's bearer token. It is masked, and never needed to check.
  register:
    description: "`auto` (on the default branch), `always`, `dry-run` or `never`. No value writes on a pull request or merge group."
    default: auto
  prune:
    description: Whether to delete this repository's services whose file is gone.
    default: "false"
  adopt:
    description: Whether to take over a service that this repository did not create.
    default: "false"
  vars:
    description: "`NAME=value` lines that fill `${NAME}` in specs, and in the config's `id` and `url`."
  live:
    description: "`path=URL` lines. Each file is compared with what its URL serves."

outputs:
  valid:
    description: "`true` when everything was checked and there is no error."
  errors:
    description: The number of errors.
  warnings:
    description: The number of warnings.
  breaking:
    description: The number of changes that break callers.
  files:
    description: The paths of the specs that were judged, as a JSON array.
  report-file:
    description: The path of the JSON report.
  registered:
    description: A JSON array with the `path`, `id`, `action` and `registryResource` of each service that this run settled.

runs:
  using: node24
  main: dist/action/index.js
