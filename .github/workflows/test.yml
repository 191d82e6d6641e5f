name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/cache@v5
        with:
          path: ~/.cache/riprova
          key: test-tools-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      # The set-up installs these by itself only as root.
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends webkit2gtk-driver xvfb
      - run: .ci/run
        env:
          RIPROVA_TEST_GIT: "1"
