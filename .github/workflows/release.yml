# Attaches binaries and wheels to a GitHub release when a version tag is pushed.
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
      - uses: actions/checkout@v7
      # cargo-binstall and `paperclub init` work out the tag from the version.
      - run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes

  binary:
    needs: draft
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, program: paperclub }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, program: paperclub }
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
      # For Linux it builds in an image with an old glibc, so the binary runs on older systems than the runner.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - name: Pack the wheel's binary, and upload both
        run: |
          archive="paperclub-$GITHUB_REF_NAME-$TARGET.tar.gz"
          python3 -m zipfile --extract dist/*.whl wheel
          install wheel/*.data/scripts/"$PROGRAM" .
          tar -czf "$archive" "$PROGRAM" LICENSE README.md
          gh release upload "$GITHUB_REF_NAME" "$archive" dist/*.whl

  publish:
    needs: binary
    runs-on: ubuntu-latest
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false

  # Set the variable PUBLISH_TO_PYPI once PyPI trusts this workflow as the project's publisher.
  pypi:
    needs: publish
    if: vars.PUBLISH_TO_PYPI != ''
    runs-on: ubuntu-latest
    permissions: { contents: read, id-token: write }
    steps:
      - run: gh release download "$GITHUB_REF_NAME" --pattern '*.whl' --dir dist
      - uses: pypa/gh-action-pypi-publish@release/v1
