#!/usr/bin/env bash
# usage: tests/lint.sh [--fix] [PATH...]
# Lints the files under these paths, or all of them. --fix rewrites their formatting first.
# shellcheck disable=SC2329  # It cannot see functions called through on_files and xargs.

fix=false
[[ ${1:-} == --fix ]] && fix=true && shift
listed=$(git ls-files --cached --others --exclude-standard --full-name --deduplicate \
  -- "${@:-:/}") || exit 2

# shellcheck source=.toolchain/setup.sh
source "$(dirname "$0")/../.toolchain/setup.sh"
[[ $listed ]] || fail "No files to lint in: $*"
linters=$root/build/tools/lint
passed=$root/build/tidy-passed

# on_files PATTERN COMMAND...: runs COMMAND on the listed files that match, if there are any.
on_files() {
  local file files=()
  while read -r file; do
    if [[ $file =~ $1 && -f $file ]]; then files+=("$file"); fi
  done <<<"$listed"
  ((${#files[@]} == 0)) || "${@:2}" "${files[@]}"
}

# Runs clang-tidy, unless it has passed this same text, included headers and checks before.
tidy_file() {
  local flags=(-std=c++20 -Wall -Wextra -Wno-missing-field-initializers -DXXH_INLINE_ALL
    '-DEVICTLAB_VERSION=""' -Icore -Icli -Iwasm -Itests/core -isystem build/native/core/generated)
  local inputs digest
  inputs=$(c++ "${flags[@]}" -nostdinc -MM -MG -MT "" "$1" | tr -d ':\134')
  # shellcheck disable=SC2086
  digest=$(cat .clang-tidy .toolchain/*.txt tests/lint.sh $inputs 2>/dev/null | git hash-object --stdin)
  [[ -f $passed/$digest ]] && return

  if [[ $1 == wasm/* ]]; then
    flags+=(--target=wasm32-emscripten --sysroot="$(em-config CACHE)/sysroot"
      -Xclang -iwithsysroot/include/compat)
  elif [[ $(uname) == Linux ]]; then
    flags+=(--gcc-toolchain="$toolchain" --target="$(c++ -dumpmachine)"
      --sysroot="$(c++ -print-sysroot)")
  fi
  "$linters/bin/clang-tidy" --quiet "$1" -- "${flags[@]}" -idirafter "$toolchain/include" &&
    touch "$passed/$digest"
}

tidy() {
  mkdir -p "$passed"
  quietly build_native evictlab_scenarios
  [[ -d $(em-config CACHE)/sysroot/include ]] || quietly embuilder build sysroot
  export -f tidy_file
  export linters passed toolchain
  # shellcheck disable=SC2016
  printf '%s\n' "$@" | xargs -P "$jobs" -n 1 bash -c 'tidy_file "$0"'
}

use_node_packages
# shellcheck disable=SC2046
install_environment "$linters" $(pinned_packages lint)

cpp='\.(cpp|h)$'
web='\.(ts|mts|js|mjs|css|json|html|vue)$'
biome=(biome check --no-errors-on-unmatched --error-on-warnings)
if $fix; then
  on_files "$cpp" "$linters/bin/clang-format" -i
  biome+=(--write)
fi

status=0
on_files "$cpp" "$linters/bin/clang-format" --dry-run --Werror || status=1
on_files "$web" "${biome[@]}" || status=1
on_files '\.sh$|^\.ci/run$' "$linters/bin/shellcheck" --external-sources || status=1
on_files '\.cpp$' tidy || status=1
exit $status
