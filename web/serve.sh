#!/usr/bin/env bash
# Installs the tools under build/, builds the CLI and the site, and serves the site on loopback.

# shellcheck source=.toolchain/setup.sh
source "$(dirname "$0")/../.toolchain/setup.sh"

case $* in
  "" | --build-only | --pack) ;;
  *) fail "usage: [PORT=4173] web/serve.sh [--build-only | --pack]" ;;
esac

if [[ $* == --pack ]]; then
  use_node_packages
  build_wasm engine_small engine_full
  cd web && exec npm pack --pack-destination ../build
fi

build_site
announce "The CLI is build/native/evictlab, and the site is in web/dist"
[[ $* == --build-only ]] ||
  exec npm --prefix web run --silent preview -- --host 127.0.0.1 --port "${PORT:-4173}"
