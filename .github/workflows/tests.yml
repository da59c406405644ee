# Runs the tests on Linux, Windows and macOS.
name: Tests

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: "0"

jobs:
  # Everything that Paddock's own CI runs. `./dev` installs Debian's packages, Godot among them.
  linux:
    runs-on: ubuntu-24.04
    container:
      image: node:22-bookworm
      # For debootstrap, and for Chromium's sandbox.
      options: --privileged
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust and actionlint
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
            sh -s -- -y --profile minimal --default-toolchain "$RUSTUP_TOOLCHAIN"
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
          curl -sSfL https://github.com/rhysd/actionlint/releases/download/v1.7.12/actionlint_1.7.12_linux_amd64.tar.gz |
            tar -xz -C /usr/local/bin actionlint
          git config --global --add safe.directory "$PWD"
      - name: Test
        run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Test
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
          skipped=()
          while read -r name _; do
            case $name in "" | "#"*) ;; *) skipped+=(--skip "$name") ;; esac
          done <tests/linux-only.txt
          cargo test --locked --no-fail-fast -- "${skipped[@]}"
