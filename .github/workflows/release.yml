# Pushing a tag such as v0.1.0 builds every target, tries each on its own system, and drafts a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: The tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: .ci/run
      - name: Build for this system, which no other can compile ahead of time
        run: npm run release -- --target linux-x64
      - uses: actions/upload-artifact@v4
        with:
          name: linux-x64
          path: dist/release/*linux-x64*
          compression-level: 0
          if-no-files-found: error

  build:
    needs: check
    # On macOS the release script signs the two macOS executables ad hoc, before it takes their hashes.
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --no-audit --no-fund
      - uses: actions/download-artifact@v5
        with:
          name: linux-x64
          path: dist/release
      - run: |
          home="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm run release -- --keep --homepage "$home" --url "$home/releases/download/$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release/
          compression-level: 0
          if-no-files-found: error

  smoke:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: linux-x64-musl, runner: ubuntu-24.04 }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
          - { target: windows-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - name: Keep the script's line endings on Windows
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist/release
      - name: Unpack
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            7z x dist/release/*-"$TARGET".zip
          else
            tar -xzf dist/release/*-"$TARGET".tar.gz
          fi
          mv scanwright-*-"$TARGET" unpacked
      - name: Verify the signature
        if: runner.os == 'macOS'
        run: codesign --verify --strict --verbose unpacked/scanwright
      - name: Try the executable
        if: matrix.target != 'linux-x64-musl'
        run: sh embed/release/smoke.sh unpacked/scanwright*
      - name: Try the executable on Alpine
        if: matrix.target == 'linux-x64-musl'
        run: |
          docker run --rm --volume "$PWD:/project:ro" --workdir /project alpine:3 \
            sh -c 'apk add --no-cache libstdc++ && sh embed/release/smoke.sh unpacked/scanwright'

  draft:
    needs: smoke
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
