#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under ASan and UBSan.
# usage: tests/fuzz/run.sh [SECONDS [TARGET...]]

# shellcheck source=.toolchain/setup.sh
source "$(dirname "$0")/../../.toolchain/setup.sh"

seconds=${1:-600}
targets=("${@:2}")
[[ ${#targets[@]} -gt 0 ]] || targets=(table monitor keys evidence scenario)

use_toolchain
configure fuzz -DCMAKE_CXX_COMPILER="$(compiler clang++)" -DEVICTLAB_CLI=OFF -DEVICTLAB_SANITIZE=ON \
  -DEVICTLAB_FUZZ=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1"
compile fuzz "${targets[@]/#/fuzz_}"

for target in "${targets[@]}"; do
  announce "Fuzzing $target for $seconds s"
  corpus=build/fuzz/corpus/$target
  mkdir -p "$corpus"
  seeds=tests/core/readers/samples
  [[ $target != scenario ]] || seeds=core/scenarios
  "build/fuzz/fuzz_$target" "$corpus" "$seeds" -max_total_time="$seconds" -max_len=4096 \
    -artifact_prefix="build/fuzz/$target-" -verbosity=0 -print_final_stats=1
done
