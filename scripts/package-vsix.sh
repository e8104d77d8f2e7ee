#!/usr/bin/env bash
# Packs the VS Code extension for linux-x64 around a server binary: package-vsix.sh BINARY OUTPUT.vsix
set -euo pipefail

if [[ $# -ne 2 || ! -f $1 || ! -x $1 ]]; then
  echo "usage: $0 BINARY OUTPUT.vsix, where BINARY is a built gfxasm" >&2
  exit 2
fi
binary=$(realpath -- "$1")
output=$(realpath --canonicalize-missing -- "$2")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"
need_extension_packages

# Packing from a folder of its own keeps the binary out of the source tree, and lets two runs go at once.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$root/vscode-extension"
PATH=$PWD/node_modules/.bin:$PATH
tsx build.ts "$stage/dist"
cp -r package.json README.md language-configuration.json syntaxes "$root/schema" "$root/LICENSE" "$stage"
install -D --strip "$binary" "$stage/server/gfxasm"
# The build gathers the notices of what is linked into the server beside its bin folder.
notices=$(dirname "$binary")/../licenses
[[ ! -d $notices ]] || cp -r "$notices" "$stage/server/"
npm ls --omit=dev --all --parseable | tail -n +2 | while IFS= read -r package; do
  printf '==== %s\n\n' "${package##*node_modules/}"
  find "$package" -maxdepth 1 -iname 'licen[cs]e*' -exec cat {} +
  echo
done >"$stage/dist/NOTICES.txt"

cd "$stage"
touch .vscodeignore
mkdir -p "$(dirname "$output")"
vsce package --target linux-x64 --no-dependencies --allow-missing-repository --out "$output" >&2
