#!/bin/sh
# Checks Seatwise's counts against the real Claude Code and Codex clients. Linux only. See docs/hosts.md.
set -eu
folder=$(realpath -m "${1:?Name a scratch folder for the clients and their homes.}")
cd "$(dirname "$0")/../.."

[ -d "$folder/node_modules" ] || npm install --prefix "$folder" @anthropic-ai/claude-code @openai/codex
npm run --silent build:cli

# A network namespace of their own has loopback and nothing else, so the clients can reach only the mock.
unshare --map-root-user --net sh -c 'ip link set lo up && node --import tsx bench/real-clients/check.ts "$0"' "$folder"
