#!/usr/bin/env bash
# Checks gfxasm against llvm-mc on any folder of kernels: a file that llvm-mc accepts must get no error from `lint`,
# and `assemble` must write the same object, byte for byte.
#
#   scripts/compare-with-llvm-mc.sh [-I DIR]... [-D NAME=VALUE]... FOLDER
#
# Each file is compared for the first target for which llvm-mc accepts it: the one in its `.amdgcn_target`, or else one
# named in its path, or else one of $TARGETS. GFXASM and LLVM_MC name the programs, and JOBS how many run at once.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export GFXASM=${GFXASM:-$root/build/bin/gfxasm}
export LLVM_MC=${LLVM_MC:-llvm-mc-22}
export TARGETS=${TARGETS:-gfx942 gfx90a gfx908 gfx906 gfx900 gfx803 gfx1030 gfx1100 gfx1201 gfx1250}

# Prints `TARGET WAVE` for each way in which the file might assemble, the likeliest first.
candidates() {
  local file=$1 declared chip
  declared=$(sed -n 's/^[[:space:]]*\.amdgcn_target[[:space:]]*".*--\(.*\)".*/\1/p;T;q' "$file")
  for chip in ${declared:-$(grep -o 'gfx[0-9][0-9a-f]\{2,3\}' <<<"$file" | sed 's/gfx94[01]/gfx942/') $TARGETS}; do
    grep -q "^${chip%%:*} " "$KNOWN_TARGETS" || continue
    case $chip in
      gfx125*) echo "$chip 32" ;;
      gfx1*) printf '%s\n' "$chip 32" "$chip 64" ;;
      gfx9*:*) echo "$chip 64" ;;
      gfx9*) printf '%s\n' "$chip 64" "$chip:xnack- 64" ;;
      *) echo "$chip 64" ;;
    esac
  done | awk '!seen[$0]++'
}

# Prints one line: a verdict, then the file.
compare() {
  local file=${*: -1} options=("${@:1:$#-1}") scratch target wave features verdict=refused-by-llvm-mc
  scratch=$(mktemp -d)
  while read -r target wave; do
    features=$(sed -E 's/^[^:]*//; s/:([a-z]+)([+-])/\2\1,/g' <<<"$target")
    [[ $target == gfx1* && $wave == 64 ]] && features+=+wavefrontsize64
    "$LLVM_MC" -triple=amdgcn-amd-amdhsa "-mcpu=${target%%:*}" "-mattr=${features%,}" "${options[@]/#-D/--defsym=}" \
      -I "$(dirname "$file")" -filetype=obj -o "$scratch/theirs.o" "$file" &>/dev/null || continue
    local ours=(--target "$target" --wave "$wave" "${options[@]}" "$file")
    if ! "$GFXASM" lint --fail-on error "${ours[@]}" &>/dev/null; then
      verdict="FALSE-ERROR($target,wave$wave)"
    elif ! "$GFXASM" assemble -o "$scratch/ours.o" "${ours[@]}" &>/dev/null || ! cmp -s "$scratch"/{ours,theirs}.o; then
      verdict="OTHER-OBJECT($target,wave$wave)"
    else
      verdict=same
    fi
    break
  done < <(candidates "$file")
  rm -rf "$scratch"
  printf '%s %s\n' "$verdict" "$file"
}
export -f candidates compare

options=()
while getopts I:D: flag; do
  [[ $flag != '?' ]] || exit 2
  options+=("-$flag$OPTARG")
done
shift $((OPTIND - 1))
if [[ $# -ne 1 || ! -d $1 ]]; then
  echo "usage: $0 [-I DIR]... [-D NAME=VALUE]... FOLDER" >&2
  exit 2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export KNOWN_TARGETS=$work/targets
"$GFXASM" targets >"$KNOWN_TARGETS"
"$LLVM_MC" --version >/dev/null
find "$1" -type f \( -iname '*.s' -o -name '*.asm' -o -name '*.amdgcn' -o -name '*.amdgpu' \) -print0 | sort -z |
  xargs -0 --no-run-if-empty -n 1 -P "${JOBS:-$(nproc)}" bash -c 'compare "$@"' compare "${options[@]}" >"$work/verdicts"

grep -v '^same \|^refused-by-llvm-mc ' "$work/verdicts" || true
count() { grep -c "^$1" "$work/verdicts" || true; }
echo "$(count same) the same, $(count FALSE) with a false error, $(count OTHER) with another object;" \
  "llvm-mc refuses $(count refused) more"
[[ $(count same) -gt 0 && $(count FALSE) -eq 0 && $(count OTHER) -eq 0 ]]
