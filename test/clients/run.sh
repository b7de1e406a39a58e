#!/bin/sh
# Runs the tests that need the real Claude Code and Codex. Linux only. See docs/architecture.md.
set -eu
cd "$(dirname "$0")/../.."
claude=2.1.358
codex=0.177.4
export SEATWISE_TEST_CLIENTS="${SEATWISE_TEST_CLIENTS:-${XDG_CACHE_HOME:-$HOME/.cache}/seatwise-clients-$claude-$codex}"

[ -e "$SEATWISE_TEST_CLIENTS/node_modules/.package-lock.json" ] ||
  npm install --prefix "$SEATWISE_TEST_CLIENTS" --ignore-scripts --no-audit --no-fund \
    "@anthropic-ai/claude-code@$claude" "@openai/codex@$codex"

export SEATWISE_TEST_ONLY=clients
# A network namespace of their own has loopback and nothing else, so the clients can reach only the mock.
exec unshare --map-root-user --net sh -c 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec npx vitest run "$@"' sh "$@"
