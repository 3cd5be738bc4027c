#!/usr/bin/env bash
# Installs the release's binary. If there is none, gives the key under which a compiled one is cached.
set -euo pipefail

folder=$HOME/.paperclub/bin
mkdir -p "$folder"
echo "$folder" >> "$GITHUB_PATH"

target=$(uname -m)-unknown-linux-gnu
address=$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$REVISION/paperclub-$REVISION-$target.tar.gz
archive=$RUNNER_TEMP/paperclub.tar.gz
if [ -n "$REPOSITORY" ] &&
  curl --silent --fail --location --retry 2 --max-time 300 --output "$archive" "$address" &&
  tar -xzf "$archive" -C "$folder" paperclub &&
  "$folder/paperclub" --version; then
  exit 0
fi

echo "There is no release binary of this revision, so paperclub is compiled, or taken from the cache."
cd "$GITHUB_ACTION_PATH"
sources=$(find Cargo.toml Cargo.lock src templates static -type f -exec sha256sum {} + | sort | sha256sum)
echo "key=paperclub-$target-${sources:0:32}" >> "$GITHUB_OUTPUT"
