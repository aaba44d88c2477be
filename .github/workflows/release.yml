name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # The `rust-version` in Cargo.toml.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  package:
    strategy:
      matrix:
        include:
          # The oldest system, since a program needs a glibc as new as the one that it was built with.
          - { name: linux, os: ubuntu-22.04, script: build }
          - { name: windows, os: ubuntu-latest, script: windows }
          - { name: macos, os: macos-latest, script: macos }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid ridgeline-cli | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - if: matrix.name == 'windows'
        run: |
          rustup target add x86_64-pc-windows-gnu
          sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64 imagemagick zip
      - run: packaging/${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/dist/*

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
