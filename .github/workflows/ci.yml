name: CI

on:
  pull_request:
  push: { branches: [main] }

permissions: { contents: read }

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 20 }
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  examples:
    runs-on: ubuntu-latest
    permissions: { contents: read, pull-requests: write }
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: ./
        with: { files: docs/examples/valid }
