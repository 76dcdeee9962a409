- id: specgate
  name: specgate
  description: Check A2A agent cards and MCP tool lists.
  # The bundle is committed, so there is nothing to install but Node.
  language: script
  entry: dist/cli/index.js check
  files: (?i)\.json$|^specgate\.ya?ml$
  pass_filenames: false
