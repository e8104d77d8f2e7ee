#!/usr/bin/env bash
# Runs a Lua test in headless Neovim: neovim.sh TEST.lua PREFIX, where gfxasm is installed under PREFIX
# Without Neovim 0.11 or later the status is 77, which CTest shows as skipped; with CI=true it is a failure.
set -euo pipefail

if ! nvim --clean --headless -c 'if has("nvim-0.11") | q | else | cq | endif' </dev/null 2>/dev/null; then
  echo "NOT RUN: $1 needs Neovim 0.11 or later on PATH" >&2
  [[ ${CI:-} == true ]] && exit 1
  exit 77
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
XDG_STATE_HOME=$scratch XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch nvim --clean --headless -n -l "$@" </dev/null
