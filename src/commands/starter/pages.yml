# Checks pull requests, and publishes the default branch to GitHub Pages.
name: Site

on:
  push:
  pull_request:
  workflow_dispatch:
  workflow_call:
    inputs:
      task: { type: string }
{{source}}
concurrency: paperclub-${{ github.ref }}-${{ inputs.task }}

jobs:
  site:
    if: >-
      github.event_name == 'pull_request' || github.event_name == 'schedule' ||
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions: { contents: write, pages: read }
    outputs:
      deploy: ${{ steps.paperclub.outputs.deploy }}
    steps:
      - uses: actions/checkout@v7
{{action}}
        # For a [[remote]] with url_env, add an `env` here that takes it from the secrets.
        with:
          task: ${{ inputs.task }}
          chat: ${{ vars.PAPERCLUB_CHAT }}
          webhook: ${{ secrets.PAPERCLUB_WEBHOOK_URL }}

  deploy:
    needs: site
    if: needs.site.outputs.deploy == 'true'
    runs-on: ubuntu-latest
    permissions: { pages: write, id-token: write }
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
