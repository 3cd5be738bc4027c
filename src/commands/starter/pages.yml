# Checks pull requests, and publishes the site to GitHub Pages.
name: Site

on:
  pull_request:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

env:
  # Where paperclub is installed from: a git URL, and a tag or commit there.
  PAPERCLUB_GIT: "{{source}}"
  PAPERCLUB_REV: "{{revision}}"

permissions:
  contents: read

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
{{install}}
      - name: Check
        run: paperclub check

  publish:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The newest commit, which may be the lock file that the last run pushed.
          ref: ${{ github.ref }}
{{install}}
      - id: pages
        uses: actions/configure-pages@v6
      # For a [[remote]] with url_env, add an `env` to this step that takes it from the secrets.
      - name: Fetch
        run: timeout 20m paperclub fetch || echo "::warning::Some look-ups failed; publishing without them."
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: paperclub build --base-url "$BASE_URL" --output "$RUNNER_TEMP/site"
      - name: Save new records and the lock file
        run: |
          git add --all
          if ! git diff --cached --quiet; then
            git -c user.name="github-actions[bot]" \
              -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
              commit --quiet --message "Update records and paperclub.lock"
            git push || echo "::warning::The push was refused; new records and URLs are not saved."
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
