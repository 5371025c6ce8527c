# shellcheck shell=bash
# Installs the pinned tools under build/ and builds with them. Scripts source this file, which
# moves to the repository's root. Every function is cheap once its work has been done.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
toolchain=$root/build/tools/build
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

announce() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf '%s\n' "$@" >&2
  exit 2
}

# Prints the path of the first of these programs that exists.
find_program() {
  local name
  for name in "$@"; do
    command -v "$name" && return
  done
  return 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$output"
}

# install_once FOLDER VERSION COMMAND...: fills FOLDER by running COMMAND, unless it already holds
# VERSION. The stamp is written last, so an interrupted install starts again.
install_once() {
  local folder=$1 version=$2
  [[ -f $folder/.installed && $(<"$folder/.installed") == "$version" ]] && return
  announce "Installing ${folder#"$root"/}"
  rm -rf "$folder"
  "${@:3}" || exit
  printf '%s\n' "$version" >"$folder/.installed"
}

create_environment() {
  local conda
  conda=$(find_program micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}") || fail \
    "evictlab installs its tools with micromamba, mamba or conda, and none is on PATH." \
    "Get micromamba with \`brew install micromamba\`, or as described at" \
    "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  quietly "$conda" create --yes --override-channels --channel conda-forge --prefix "$@"
}

# install_environment FOLDER PACKAGE...
install_environment() { install_once "$1" "${*:2}" create_environment "$@"; }

pinned_packages() { grep '^[^#]' "$root/.toolchain/$1.txt"; }

use_toolchain() {
  local packages
  packages=$(pinned_packages build)
  case $(uname -sm) in
    "Linux x86_64") packages+=" gxx=12.4.0 sysroot_linux-64=2.28 emscripten=3.1.58" ;;
    # conda-forge has no Emscripten 3.1.58 for Linux on Arm, so there it has to be on PATH.
    "Linux aarch64") packages+=" gxx=12.4.0 sysroot_linux-aarch64=2.28 clangxx=19 compiler-rt=19" ;;
    *) packages+=" emscripten=3.1.58" ;;
  esac
  # shellcheck disable=SC2086
  install_environment "$toolchain" $packages
  export PATH=$toolchain/bin:$PATH
}

# install_node_packages SOURCE FOLDER: what SOURCE's lock file pins goes to FOLDER/node_modules.
install_node_packages() {
  install_once "$2" "$(cksum <"$1/package-lock.json")" npm_clean_install "$1" "$2"
}

npm_clean_install() {
  mkdir -p "$2"
  cp "$1/package.json" "$1/package-lock.json" "$2"
  (cd "$2" && quietly npm ci --ignore-scripts --no-audit --no-fund)
}

use_node_packages() {
  use_toolchain
  install_node_packages web "$root/build/tools/npm"
  local folder
  for folder in web tests; do
    [[ -e $folder/node_modules ]] || ln -sfn ../build/tools/npm/node_modules "$folder/node_modules"
  done
  export PATH=$PATH:$root/build/tools/npm/node_modules/.bin
}

use_browsers() {
  export PLAYWRIGHT_BROWSERS_PATH=$root/build/tools/chromium
  if ! CHROMIUM=$(find_program "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    google-chrome-stable "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"); then
    playwright install --no-shell chromium
    CHROMIUM=$(cd web && node -p 'require("@playwright/test").chromium.executablePath()')
  fi
  if ! FIREFOX=$(find_program "${FIREFOX:-}" firefox firefox-esr \
    /Applications/Firefox.app/Contents/MacOS/firefox); then
    install_environment "$root/build/tools/firefox" firefox=140.9.0esr gtk3 alsa-lib
    FIREFOX=$root/build/tools/firefox/bin/firefox
  fi
  export CHROMIUM FIREFOX
}

# configure NAME CMAKE_OPTION...: sets up build/NAME.
configure() {
  local options=(-G Ninja -DCMAKE_PREFIX_PATH="$toolchain" -DEVICTLAB_TESTS=ON
    -DEVICTLAB_PRECOMPILE=ON "${@:2}")
  install_once "$root/build/$1" "$(<"$toolchain/.installed") ${options[*]}" \
    quietly cmake -S . -B "build/$1" "${options[@]}"
}

# compile NAME TARGET...
compile() { cmake --build "build/$1" --parallel "$jobs" --target "${@:2}"; }

# Prints the toolchain's compiler of that name or, on macOS, Xcode's.
compiler() { if [[ $(uname) == Linux ]]; then echo "$toolchain/bin/$1"; else xcrun -f clang++; fi; }

build_native() {
  use_toolchain
  configure native -DCMAKE_CXX_COMPILER="$(compiler g++)"
  compile native "$@"
}

build_wasm() {
  use_toolchain
  command -v em-config >/dev/null || fail "Install Emscripten 3.1.58 and put emcc on PATH."
  local emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  configure wasm -DCMAKE_FIND_ROOT_PATH="$toolchain" \
    --toolchain "$emscripten/cmake/Modules/Platform/Emscripten.cmake"
  # Writing the typings takes the older tsc that comes with Emscripten.
  PATH=$emscripten/node_modules/.bin:$PATH compile wasm "$@"
}

build_site() {
  use_node_packages
  announce "Building the CLI"
  build_native evictlab
  announce "Building the WASM engines"
  build_wasm engine_small engine_full
  announce "Building the site"
  npm --prefix web run --silent build
}
