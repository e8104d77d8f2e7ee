#!/usr/bin/env bash
# Uses an installed or unpacked gfxasm from a shell: installed.sh PREFIX [static|shared]
set -euo pipefail

prefix=$1
PATH=$prefix/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Fails unless the rest, as a command, prints the text.
expect() {
  local wanted=$1 printed
  shift
  printed=$("$@" 2>&1 || true)
  [[ $printed == *"$wanted"* ]] && return
  printf 'expected "%s" from: %s\ngot: %s\n' "$wanted" "$*" "$printed" >&2
  exit 1
}

bash_offers() {
  # shellcheck source=/dev/null
  source "$prefix/share/bash-completion/completions/gfxasm"
  COMP_WORDS=("$@")
  COMP_CWORD=$(($# - 1))
  _gfxasm gfxasm "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "<${COMPREPLY[*]}>"
}

# Types the line and a tab into a real terminal, and prints what it shows.
zsh_offers() {
  zsh -f -s "$prefix/share/zsh/site-functions" "$1" <<'SCRIPT'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -D -u; gfxasm() { print -r \"<\$*>\"; exit }"
zpty -w shell "$2"$'\t'
zpty -r shell
SCRIPT
}

fish_offers() {
  fish --no-config -c "source \$argv[1]; complete -C \$argv[2]" "$prefix/share/fish/vendor_completions.d/gfxasm.fish" "$1"
}

printf 'v_mov_b23 v0, 0\n' >kernel.s
expect "kernel.s:1:1: error: unknown instruction" env -i "$prefix/bin/gfxasm" lint --target gfx942 kernel.s
[[ ${2:-} != static ]] || expect "not a dynamic executable" env LC_ALL=C ldd "$prefix/bin/gfxasm"

expect "<lint>" bash_offers gfxasm lin
expect "<gfx1250 gfx1251>" bash_offers gfxasm lint --target = gfx125
expect "<--fail-on>" bash_offers gfxasm lint --fa
expect "<kernel.s>" bash_offers gfxasm lint --fix k
expect "<lint>" zsh_offers "gfxasm lin"
expect "<lint --select undefined-symbol>" zsh_offers "gfxasm lint --select undefined-s"
expect "<fmt --check kernel.s>" zsh_offers "gfxasm fmt --check k"
expect "forbidden" fish_offers "gfxasm lint --true16 "
expect "kernel.s" fish_offers "gfxasm lint k"

groff -man -Tascii -ww -P-cbou "$prefix/share/man/man1/gfxasm.1" >manual.txt 2>complaints.txt
diff /dev/null complaints.txt
for command in $(gfxasm --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z-]\+\).*/\1/p'); do
  echo "gfxasm $command"
  gfxasm "$command" --help | grep -oE '^  (-.,)?--[a-z0-9-]+' | grep -oE -- '--.*'
done | sort -u >named.txt
expect "--unsafe-fixes" cat named.txt
while read -r name; do expect "$name" cat manual.txt; done <named.txt

expect '"gfx1251"' cat "$prefix/share/gfxasm/gfxasm.schema.json"
expect "LLVM Exceptions" cat "$prefix/share/doc/gfxasm/licenses/NOTICES.md"
if [[ -f /etc/debian_version ]]; then
  cd "$prefix/share/doc/gfxasm/licenses"
  grep -oE '[[:alnum:].+-]+\.txt' NOTICES.md | xargs ls >/dev/null
fi
