#!/usr/bin/env bash
# Posts the meeting that is $DAYS_AHEAD days away, if there is one. Pushes nothing.
set -euo pipefail
# shellcheck source=.github/action/state.sh
source "$GITHUB_ACTION_PATH/.github/action/state.sh"

restore_state
# A shared sheet or calendar may have called the meeting off since the last build.
look_up
paperclub announce --post "$CHAT" --days-ahead "$DAYS_AHEAD" ${BASE_URL:+--base-url "$BASE_URL"}
