#!/usr/bin/env bash
# Makes the tarball, the .deb and the .vsix in BUILD/packages, from a finished build: package.sh BUILD
set -euo pipefail

build_dir=$1
packages=$build_dir/packages
rm -rf "$packages"
cpack --config "$build_dir/CPackConfig.cmake" -B "$packages" >&2
rm -rf "$packages/_CPack_Packages"
read -r _ version _ < <("$build_dir/bin/gfxasm" --version)
"$(dirname "${BASH_SOURCE[0]}")/package-vsix.sh" "$build_dir/bin/gfxasm" "$packages/gfxasm-$version-linux-x64.vsix"
printf '%s\n' "$packages"/*
