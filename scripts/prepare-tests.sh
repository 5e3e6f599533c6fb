#!/usr/bin/env bash
# Installs the real programs that the tests drive. What is there already is left alone.
set -euo pipefail
cd "$(dirname "$0")/.."

install_npm() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  npm ci --prefix "$1" --no-audit --no-fund
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

install_system() {
  local missing=() sudo=()
  need() { "${@:2}" > /dev/null 2>&1 || missing+=("$1"); }
  need bubblewrap command -v bwrap
  need procps command -v ps
  need bsdutils command -v script
  need util-linux command -v setsid
  need openssh-client command -v ssh-keygen
  need openssl command -v openssl
  need make command -v make
  need cargo command -v cargo
  need python3-venv /usr/bin/python3 -c 'import ensurepip'
  need python3-pytest /usr/bin/python3 -c 'import pytest'
  need chromium command -v chromium
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! command -v apt-get > /dev/null; then
    echo "Some tests will fail without these (Debian's names): ${missing[*]}" >&2
    return 0
  fi
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  echo "Installing for the tests: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
}

# Debian's gh is too old and it has neither actionlint nor Temporal. The tests find this folder through vitest.config.ts.
install_conda() {
  local tools=test/programs/tools
  PATH="$tools/bin:$PATH" bash -c 'command -v gh && command -v actionlint && command -v temporal' > /dev/null && return
  if command -v micromamba > /dev/null; then
    micromamba create -y -q -p "$PWD/$tools" -c conda-forge gh actionlint temporalio-cli
  else
    echo 'Some tests will fail without gh, actionlint and temporal: install them, or micromamba.' >&2
  fi
}

pids=()
for step in 'install_npm test/programs' 'install_npm test/node24' 'install_npm test/temporal' 'install_npm corpus' install_system install_conda; do
  $step &
  pids+=($!)
done
for pid in "${pids[@]}"; do wait "$pid"; done
