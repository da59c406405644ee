# A pushed tag such as v0.1.0 makes a draft release, with `paddock`, its player and its libraries for Linux, Windows and macOS,
# and the npm package. It also publishes the game in examples/three, once the repository's Pages are set to "GitHub Actions"
# and its `github-pages` environment allows tags.
# Started by hand, it only builds and tries them.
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

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a glibc as new as the one that it was built with. This container's is 2.35.
          - { runner: ubuntu-24.04, container: "ubuntu:22.04", target: x86_64-unknown-linux-gnu }
          # With the C runtime linked in, there is no redistributable to install.
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - name: Install the compilers, and the sound and gamepad headers
        if: matrix.container
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl git g++ pkg-config libasound2-dev libudev-dev
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
          cargo install --locked --path . --target "$TARGET" --root staging
          cargo build --locked --release --package paddock-c --target "$TARGET"
          cargo build --locked --release --package paddock-godot --target "$TARGET"
          find "target/$TARGET/release" -maxdepth 1 -name '*paddock_godot.*' \
            '(' -name '*.so' -o -name '*.dll' -o -name '*.dylib' ')' -exec cp {} staging/bin ';'
      - name: Try it
        run: |
          paddock=$PWD/staging/bin/paddock
          [ "$GITHUB_REF_TYPE" != tag ] || [ "$("$paddock" --version)" = "paddock ${GITHUB_REF_NAME#v}" ] ||
            { echo "The tag is not the version in Cargo.toml"; exit 1; }
          # The committed text is the same on every platform.
          "$paddock" check
          cd "$RUNNER_TEMP"
          "$paddock" new game --godot
          cd game
          "$paddock" build
          "$paddock" play --headless
          "$paddock" pack ../packed
          ../packed/game --headless --race 1
      - name: Check the oldest glibc that it runs on
        if: matrix.container
        run: |
          needed=$(objdump --dynamic-syms staging/bin/* | grep -o 'GLIBC_[0-9.]*' | sort --version-sort | tail -n 1)
          printf '%s\n' "$needed" GLIBC_2.35 | sort --version-sort --check
      - name: Pack
        run: |
          mkdir dist "paddock-$TARGET"
          cp staging/bin/* README.md LICENSE-* "paddock-$TARGET"
          mkdir "paddock-$TARGET/c"
          cp bindings/c/include/paddock.h bindings/c/examples/drive.c "paddock-$TARGET/c"
          find "target/$TARGET/release" -maxdepth 1 -name '*paddock_c.*' ! -name '*.d' ! -name '*.rlib' \
            -exec cp {} "paddock-$TARGET/c" ';'
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/paddock-$TARGET.zip" "paddock-$TARGET"
          else
            tar -czf "dist/paddock-$TARGET.tar.gz" "paddock-$TARGET"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update --target wasm32-unknown-unknown
          ./dev web
      - name: Pack
        run: |
          mkdir dist
          cp target/browser/*.tgz dist
          tar -czf dist/paddock-browser-demo.tar.gz --exclude .cache -C target/browser site
      - uses: actions/upload-artifact@v7
        with:
          name: package-web
          path: dist
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/browser/site

  pages:
    if: github.ref_type == 'tag'
    needs: [build, web]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  draft:
    if: github.ref_type == 'tag'
    needs: [build, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: dist
          pattern: package-*
          merge-multiple: true
      - name: Gather the licences of what is linked in
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
          cargo vendor --locked --versioned-dirs licences >/dev/null
          find licences -type f -regextype egrep -iregex '.*/((licen[cs]e|copying|notice)[^/]*|fonts/[^/]*\.txt)' |
            tar -czf dist/third-party-licences.tar.gz --files-from -
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --generate-notes
