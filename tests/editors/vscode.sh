#!/usr/bin/env bash
# Runs one of the extension's npm scripts against a server: vscode.sh SCRIPT GFXASM [PROGRAM...]
# Without Node 20, the npm packages or a PROGRAM, the status is 77, which CTest shows as skipped; with CI=true it is a
# failure.
set -euo pipefail

script=$1
GFXASM=$(realpath "$2")
export GFXASM
shift 2
cd "$(dirname "${BASH_SOURCE[0]}")/../../vscode-extension"

not_run() {
  echo "NOT RUN: the VS Code extension's '$script' needs $1" >&2
  [[ ${CI:-} == true ]] && exit 1
  exit 77
}

for program in npm "$@"; do
  command -v "$program" >/dev/null || not_run "$program on PATH"
done
[[ $(node --print 'parseInt(process.versions.node)') -ge 20 ]] || not_run "Node 20 or later"
[[ -d node_modules ]] || not_run "'npm ci' in vscode-extension"
exec npm run --silent "$script"
