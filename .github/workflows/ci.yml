name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
      # The runner has Chromium and Firefox, and .ci/run cannot use apt without root.
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
      - run: .ci/run

  macos:
    runs-on: macos-14
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      # With no engine on PATH, the tests install OpenTofu under target/.
      - run: cargo test --locked
