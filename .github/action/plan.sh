#!/usr/bin/env bash
# Settles the task and the site's address, before any time goes into installing paperclub.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 1
}

task=${TASK:-}
if [ -z "$task" ]; then
  task=publish
  [ "$GITHUB_EVENT_NAME" != pull_request ] || task=check
fi
case $task in
  check | publish | announce) ;;
  *) fail "The task must be check, publish or announce." ;;
esac

if [ "$task" != check ]; then
  pages=$RUNNER_TEMP/pages.json
  status=$(curl --silent --retry 2 --max-time 30 --output "$pages" --write-out '%{http_code}' \
    --header "Authorization: Bearer $TOKEN" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pages") || true
  if [ "$status" = 200 ]; then
    echo "base_url=$(jq --raw-output '.html_url // ""' "$pages")" >> "$GITHUB_OUTPUT"
  fi
fi

if [ "$task" = publish ]; then
  remedy="At $GITHUB_SERVER_URL/$GITHUB_REPOSITORY/settings/pages, set Source to \"GitHub Actions\", and run this again."
  if [ "$status" = 404 ]; then
    fail "GitHub Pages is switched off. $remedy"
  elif [ "$status" != 200 ]; then
    fail "The Pages setting cannot be read (status $status). Give this job the permission \"pages: read\", or run it again."
  elif [ "$(jq --raw-output .build_type "$pages")" != workflow ]; then
    served=$(jq --raw-output .source.branch "$pages")
    [ "$served" != "$GITHUB_REF_NAME" ] || fail "GitHub Pages serves the files of $served as they are. $remedy"
    # A group that runs `paperclub publish` by hand should not get a failure for every edit.
    echo "::warning::Nothing was published, since GitHub Pages serves the branch $served. $remedy"
    task=none
  fi
fi
echo "task=$task" >> "$GITHUB_OUTPUT"
