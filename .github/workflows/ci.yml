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
    # Debian's browsers are plain packages, where Ubuntu's are snaps.
    container: rust:1.95-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: apt-get update -qq && apt-get install -y -qq python3-dev python3-venv
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  least-rust:
    runs-on: ubuntu-24.04
    container: rust:1.88-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: cargo check --locked
