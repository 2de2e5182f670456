# Builds the program, the Python package and the C library for each platform, and the npm package.
# A tag such as v0.1.0 also collects them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Build the program and run it
        run: |
          rustup target add "$TARGET"
          cargo install --locked --path crates/gridway-cli --target "$TARGET" --root staged
          staged/bin/gridway --version
          cp README.md LICENSE-APACHE LICENSE-MIT staged/bin
          mkdir dist
          tar -czf "dist/gridway-$TARGET.tar.gz" -C staged/bin .

      - name: Build the C library
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            cargo build --release --locked -p gridway-c
            mkdir c
            cp crates/gridway-c/include/gridway.h target/release/gridway.{dll,dll.lib,lib} c
          else
            scripts/install-c c
          fi
          tar -czf "dist/gridway-c-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C c .

      # One abi3 wheel serves every supported version of CPython.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target-wheel
          manylinux: "2014"

      - name: Install the wheel and use it
        run: |
          python -m pip install dist/*.whl
          python -c "import gridway; assert gridway.find_path([[1, 2]], (0, 0), (0, 1)).cost == 2"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - name: Install the package from its file and from git, and use it
        run: node --test js/test/install.test.js
        env:
          GRIDWAY_TEST_GIT_INSTALL: 1
      - run: mkdir ../dist && npm pack --pack-destination ../dist
        working-directory: js
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [build, npm, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
