# shellcheck shell=bash
# Sourced by the scripts. Each need_* function installs a pinned tool if it is missing and puts it on the PATH.

RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121 # Also in Trunk.toml.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
TOOLS="$(mkdir -p .tools && cd .tools && pwd -P)"

# By convention any value turns colour off, but Trunk accepts only "true" or "false".
if [[ -n "${NO_COLOR:-}" ]]; then export NO_COLOR=true; else unset NO_COLOR; fi

say() { echo "==> $*" >&2; }
die() { echo "error: $*" >&2 && exit 1; }
have() { command -v "$1" >/dev/null; }

# has_version PROGRAM VERSION
has_version() { [[ "$("$1" --version 2>/dev/null) " == *" $2 "* ]]; }

conda_rust_is_ready() {
  has_version "$TOOLS/rust/bin/rustc" "$RUST_VERSION" &&
    has_version "$TOOLS/rust/bin/trunk" "$TRUNK_VERSION" &&
    has_version "$TOOLS/rust/bin/wasm-opt" "$BINARYEN_VERSION"
}

install_conda_rust() {
  say "Installing Rust $RUST_VERSION, Trunk and wasm-opt from conda-forge"
  rm -rf "$TOOLS/rust"
  micromamba create --yes --quiet --prefix "$TOOLS/rust" --override-channels --channel conda-forge \
    "rust=$RUST_VERSION" "rust-std-wasm32-unknown-unknown=$RUST_VERSION" \
    "trunk=$TRUNK_VERSION" "binaryen=$BINARYEN_VERSION"
}

# Here Trunk downloads wasm-opt itself, at the version in Trunk.toml.
use_rustup() {
  have rustup || die "Install rustup (https://rustup.rs) or micromamba, then run this again."
  export RUSTUP_HOME="$TOOLS/rustup" RUSTUP_TOOLCHAIN="$RUST_VERSION"
  if ! compgen -G "$RUSTUP_HOME/toolchains/$RUST_VERSION-*/lib/rustlib/wasm32-unknown-unknown" >/dev/null; then
    say "Installing Rust $RUST_VERSION with rustup"
    rustup toolchain install "$RUST_VERSION" --no-self-update --profile minimal \
      --component clippy,rustfmt --target wasm32-unknown-unknown
  fi
  PATH="$(dirname "$(rustup which cargo)"):$PATH"
  need_crate trunk trunk "$TRUNK_VERSION" "$TOOLS/trunk"
}

# need_crate PROGRAM CRATE VERSION FOLDER
need_crate() {
  PATH="$4/bin:$PATH"
  has_version "$1" "$3" && return
  say "Compiling $2 $3 (a few minutes, once)"
  # Unoptimised, these tools compile several times faster and still run in seconds.
  cargo install --quiet --locked --debug --force --root "$4" --version "$3" --bin "$1" "$2"
}

need_rust() {
  if conda_rust_is_ready; then
    PATH="$TOOLS/rust/bin:$PATH"
  elif have micromamba; then
    install_conda_rust
    PATH="$TOOLS/rust/bin:$PATH"
  else
    use_rustup
  fi
}

# The command must match the library exactly.
need_bindgen() {
  local version
  version="$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"$/\1/p;}' Cargo.lock)"
  need_crate wasm-bindgen wasm-bindgen-cli "$version" "$TOOLS/bindgen"
}

need_node_packages() {
  have npm || die "Install Node.js 20 or later (https://nodejs.org), then run this again."
  PATH="$PWD/node_modules/.bin:$PATH"
  cmp -s package-lock.json node_modules/.installed-lock.json && return
  say "Installing the JavaScript tools"
  npm ci --no-audit --no-fund --loglevel=error
  cp package-lock.json node_modules/.installed-lock.json
}

# apt_install PACKAGES ADVICE: the packages are parted by spaces, and the advice is for systems without apt.
apt_install() {
  have apt-get || die "$2"
  say "Installing $1"
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [[ $EUID == 0 ]] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  local packages
  read -ra packages <<<"$1"
  "${as_root[@]}" apt-get install -qq --yes "${packages[@]}" >/dev/null
}

need_build_tools() {
  have xz || apt_install xz-utils "Install xz (on macOS: brew install xz), then run this again."
  need_node_packages
  need_rust
  need_bindgen
}

# A panic's message names its source file. This keeps the builder's folders out of those names.
use_release_flags() {
  local flags=(
    -Ctarget-feature=+simd128
    "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
    "--remap-path-prefix=$(rustc --print sysroot)=rust"
  )
  CARGO_ENCODED_RUSTFLAGS="$(IFS=$'\x1f' && echo "${flags[*]}")"
  export CARGO_ENCODED_RUSTFLAGS
}

find_chromium() {
  local name
  for name in google-chrome chromium chromium-browser "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
}

# Apart from the other npm packages, since a build has no use for them.
need_fonts() {
  local folder="$TOOLS/fonts"
  cmp -s scripts/lib/fonts/package-lock.json "$folder/installed.json" && return
  say "Installing the fonts of the browser tests"
  mkdir -p "$folder"
  cp scripts/lib/fonts/package*.json "$folder"
  npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error
  cp scripts/lib/fonts/package-lock.json "$folder/installed.json"
}

need_chromium() {
  need_fonts
  if [[ -z "${CHROMIUM:-}" ]] && ! CHROMIUM="$(find_chromium)"; then
    apt_install chromium "Install Chromium or Chrome, or set CHROMIUM to its path."
    CHROMIUM="$(find_chromium)"
  fi
  export CHROMIUM
}

# need_python NAME REQUIREMENTS_FILE: a virtual environment at $TOOLS/NAME.
need_python() {
  local venv="$TOOLS/$1"
  cmp -s "$2" "$venv/installed.txt" && return
  have python3 || die "Install Python 3.11 or later, then run this again."
  say "Installing $2"
  python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$2"
  cp "$2" "$venv/installed.txt"
}

# need_own_wheel NAME: builds the wheel around the page that is already built, and installs it in $TOOLS/NAME.
need_own_wheel() {
  local folder="${DIST:-dist}"
  PAGE="$folder/index.html" scripts/wheel "$folder"
  "$TOOLS/$1/bin/pip" install --quiet --disable-pip-version-check --force-reinstall --no-deps "$folder"/flippoint-*.whl
}
