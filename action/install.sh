#!/usr/bin/env bash
# Builds the Muster that this Action is a checkout of. No install script of a dependency runs.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -f dist/muster.js ] || { npm ci --ignore-scripts --include=dev --no-audit --no-fund && npm run --silent build; }
