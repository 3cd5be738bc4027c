# Attaches binaries to a GitHub release when a version tag is pushed.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  GH_REPO: ${{ github.repository }}

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes

  binary:
    needs: draft
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, program: paperclub }
          - { os: macos-latest, target: aarch64-apple-darwin, program: paperclub }
          - { os: macos-latest, target: x86_64-apple-darwin, program: paperclub }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: paperclub.exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Pack and upload
        run: |
          archive="paperclub-$GITHUB_REF_NAME-$TARGET.tar.gz"
          cp "target/$TARGET/release/$PROGRAM" .
          tar -czf "$archive" "$PROGRAM" LICENSE README.md
          gh release upload "$GITHUB_REF_NAME" "$archive"

  publish:
    needs: binary
    runs-on: ubuntu-latest
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
