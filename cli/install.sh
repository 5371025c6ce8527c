#!/usr/bin/env bash
# Builds the CLI and the core library with the pinned tools, then installs or packs them.

prefix=${1:-$HOME/.local}
[[ $prefix == [/-]* ]] || prefix=$PWD/$prefix

# shellcheck source=.toolchain/setup.sh
source "$(dirname "$0")/../.toolchain/setup.sh"
[[ $# -le 1 && ($prefix == /* || $prefix == --archive) ]] || fail \
  "usage: cli/install.sh [PREFIX]    install under PREFIX (default ~/.local)" \
  "       cli/install.sh --archive   write a .tar.gz to build/packages"

build_native evictlab
if [[ $prefix == --archive ]]; then
  cpack --config build/native/CPackConfig.cmake -B build/packages
else
  quietly cmake --install build/native --prefix "$prefix" --strip
  announce "Installed $prefix/bin/evictlab"
fi
