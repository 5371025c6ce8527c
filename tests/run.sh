#!/usr/bin/env bash
# Installs the tools under build/, builds everything and runs the tests.

# shellcheck source=.toolchain/setup.sh
source "$(dirname "$0")/../.toolchain/setup.sh"

usual_stages=(native cli wasm types browser fidelity sanitized lint)
slow_stages=(packages hosts)
usage="usage: tests/run.sh [--all | STAGE...]
With no argument:  ${usual_stages[*]}
--all adds:        ${slow_stages[*]}"

export EVICTLAB=$root/build/native/evictlab
export EVICTLAB_SERVERS=$root/build/servers

run_doctests() {
  ctest --test-dir "build/$1" --parallel "$jobs" --output-on-failure --no-tests=error
}

run_node_tests() {
  local files
  files=$(find "tests/$1" -name node_modules -prune -o -name '*.test.*[jt]s' -print | sort)
  [[ $files ]] || fail "tests/$1 holds no tests."
  # shellcheck disable=SC2086
  node --test --test-reporter=spec $files
}

stage_native() {
  build_native all
  run_doctests native
}

stage_cli() {
  build_native evictlab
  run_node_tests cli
}

stage_wasm() {
  build_wasm all
  run_doctests wasm
  build_site
  run_node_tests wasm
}

stage_types() {
  build_wasm engine_small engine_full
  tsc --project web
}

stage_browser() {
  build_site
  use_browsers
  playwright test --config tests/browser
}

stage_fidelity() {
  build_native evictlab
  install_environment "$EVICTLAB_SERVERS/redis-6.2" redis-server=6.2.6
  install_environment "$EVICTLAB_SERVERS/redis-7.2" redis-server=7.2.11
  install_environment "$EVICTLAB_SERVERS/redis-7.4" redis-server=7.4.7
  install_environment "$EVICTLAB_SERVERS/redis-8.8" redis-server=8.8.0
  install_environment "$EVICTLAB_SERVERS/valkey-9.1" valkey-server=9.1.0
  run_node_tests fidelity
}

stage_sanitized() {
  configure sanitized -DCMAKE_CXX_COMPILER="$(compiler clang++)" -DEVICTLAB_CLI=OFF \
    -DEVICTLAB_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1"
  compile sanitized all
  run_doctests sanitized
}

stage_lint() { tests/lint.sh; }

stage_packages() {
  build_native evictlab
  build_wasm engine_small engine_full
  run_node_tests packages
}

stage_hosts() {
  build_site
  use_browsers
  install_environment "$root/build/tools/hosts" python=3.12 mkdocs=1.6.1 mkdocs-material=9.7.6 \
    sphinx=9.1.0
  local packages=(vitepress@1.6.4 @docusaurus/core@3.10.2 @docusaurus/preset-classic@3.10.2
    react@19.3.1 react-dom@19.3.1)
  install_once "$root/build/hosts" "${packages[*]}" \
    quietly npm install --prefix build/hosts --ignore-scripts --no-audit "${packages[@]}"
  PATH=$PATH:$root/build/tools/hosts/bin playwright test --config tests/hosts
}

case $* in
  "") stages=("${usual_stages[@]}") ;;
  --all) stages=("${usual_stages[@]}" "${slow_stages[@]}") ;;
  -h | --help) echo "$usage" && exit ;;
  *) stages=("$@") ;;
esac
for stage in "${stages[@]}"; do
  declare -F "stage_$stage" >/dev/null || fail "There is no stage '$stage'." "$usage"
done

use_node_packages
summary=""
failures=0
for stage in "${stages[@]}"; do
  announce "Stage: $stage"
  started=$SECONDS
  # A failed stage must not stop the others. `stage || ...` would also disable -e inside it.
  set +e
  (
    set -e
    "stage_$stage"
  )
  status=$?
  set -e
  outcome=passed
  if ((status != 0)); then outcome=FAILED failures=$((failures + 1)); fi
  summary+=$(printf '\n%-10s %s %5d s' "$stage" $outcome $((SECONDS - started)))
done

echo "$summary"
echo "Stages: $((${#stages[@]} - failures)) passed, $failures failed"
((failures == 0))
