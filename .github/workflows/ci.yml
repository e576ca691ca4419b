name: CI

on: [push]

defaults:
  run:
    shell: bash

jobs:
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      # The tests install Renode with it.
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  other-systems:
    strategy:
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked

  files:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      # With glibc, the command would need a system as new as the one that built it.
      - if: runner.os == 'Linux'
        run: |
          rustup target add x86_64-unknown-linux-musl
          cargo install --locked --path host --root built --target x86_64-unknown-linux-musl
      - if: runner.os != 'Linux'
        run: cargo install --locked --path host --root built
      - run: |
          mkdir files
          for program in built/bin/gridfall*; do
            cp "$program" "files/gridfall-$RUNNER_OS-$RUNNER_ARCH${program#built/bin/gridfall}"
          done
      - if: runner.os == 'Linux'
        run: cargo firmware build && cp target/firmware/gridfall.* files
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          path: files

  release:
    needs: [everything, other-systems, files]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
