name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/riprova
          key: test-tools-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run
        env:
          RIPROVA_TEST_GIT: "1"
