#!/usr/bin/env bash
# Builds everything and runs the benchmarks. CACHESIM may name libCacheSim's cachesim program.

# shellcheck source=.toolchain/setup.sh
source "$(dirname "$0")/../.toolchain/setup.sh"

build_site
use_browsers
install_environment "$root/build/tools/bench" time=1.10
PATH=$root/build/tools/bench/bin:$PATH exec node tests/bench/bench.mjs "$@"
