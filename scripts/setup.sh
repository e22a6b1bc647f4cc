# Sourced by the scripts beside it, which set $root. What it installs without a system package
# manager goes in .venv, .tools and node_modules. It prints only on stderr. It must run on
# macOS's bash 3.2.
# shellcheck shell=bash disable=SC2154

tools=$root/.tools
venv=$root/.venv

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# Shows a command's output only if it fails, and keeps it from reading the caller's input.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || { say "$output"; return 1; }
}

find_python() {
  local name
  for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
    "$name" -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' \
      2>/dev/null </dev/null && return
  done
  fail "grapple-fsm needs Python 3.11 or later, and there is none on PATH."
}

# Runs a command while no other script of this checkout is in the named section. The lock belongs
# to the open file, so it outlasts the Python that takes it and never outlasts a killed script.
exclusively() {
  local section=$1
  shift
  python=$(find_python)
  mkdir -p "$tools" || fail "Cannot install into $root, which is not writable."
  {
    "$python" -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'
    "$@"
  } 9>"$tools/$section.lock"
}

apt_install() {
  have apt-get || return 1
  local as_root=(env)
  if [[ $EUID -ne 0 ]]; then
    have sudo || return 1
    as_root=(sudo env)
  fi
  say "Installing $* with apt-get."
  quietly "${as_root[@]}" apt-get update || true
  quietly "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=120 install -y --no-install-recommends "$@"
}

# Whether the uv on PATH is recent enough to install a group of dependencies.
have_uv() {
  [[ $(uv pip install --help 2>/dev/null </dev/null) == *--group* ]]
}

install_uv() {
  local pip=("$python" -m pip)
  if ! "${pip[@]}" --version >/dev/null 2>&1; then
    # Debian ships Python without pip, and without the part of venv that brings one.
    local make_pip=("$python" -m venv --clear "$tools/pip")
    "${make_pip[@]}" >/dev/null 2>&1 ||
      { apt_install python3-venv && quietly "${make_pip[@]}"; } ||
      fail "$python has neither pip nor venv. Install either (python3-venv on Debian), or uv."
    pip=("$tools/pip/bin/python" -m pip)
  fi
  PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0 quietly "${pip[@]}" install --upgrade --only-binary :all: \
    --target "$tools/uv" 'uv>=0.13,<0.14' || fail "Could not install uv with pip."
}

# The folder is part of it because a virtual environment does not survive a move.
wanted_install() {
  printf '%s\n' "$root"
  cksum "$root/pyproject.toml" "$root/constraints.txt"
}

is_installed() {
  [[ -x $venv/bin/grapple && -x $venv/bin/python && -f $venv/installed ]] &&
    [[ $(<"$venv/installed") == "$(wanted_install)" ]]
}

has_moved() {
  [[ -f $venv/installed && $(head -n 1 "$venv/installed") != "$root" ]]
}

# Arguments go to `uv pip install`. It removes nothing, so development tools stay.
install_packages() {
  local uv=$tools/uv/bin/uv
  if [[ ! -x $uv ]]; then
    if have_uv; then uv=uv; else install_uv; fi
  fi
  # An environment that works is kept, whichever Python made it.
  if has_moved || [[ ! -x $venv/bin/python ]]; then
    rm -rf "$venv"
    quietly "$uv" venv --python "$python" "$venv" ||
      fail "Could not make a virtual environment in $venv."
  fi
  quietly "$uv" pip install --directory "$root" --python "$venv/bin/python" --compile-bytecode \
    --constraints constraints.txt --editable . "$@" ||
    fail "Could not install grapple-fsm's packages."
  "$venv/bin/python" -m compileall -q "$root/grapple_fsm" >&2
  wanted_install >"$venv/installed"
}

install_for_use() {
  # Another script may have done it while this one waited.
  is_installed && return
  say "Installing grapple-fsm in $venv ..."
  install_packages
}

conda_install() {
  local conda
  for conda in micromamba mamba conda; do
    have "$conda" || continue
    say "Installing $1 from conda-forge in $tools/$1."
    quietly "$conda" create -y -p "$tools/$1" --override-channels -c conda-forge "$1" && return
    rm -rf "${tools:?}/$1"
  done
  return 1
}

brew_install() {
  have brew || return 1
  say "Installing $1 with Homebrew."
  quietly brew install "$1"
}

# Puts redis-server and redis-cli on PATH. Conda is first because it changes nothing outside.
need_redis() {
  PATH=$PATH:$tools/redis-server/bin
  have redis-server || conda_install redis-server || brew_install redis ||
    apt_install redis-server || true
  have redis-server || fail "Install Redis 7 or later, so that redis-server is on PATH."
}

have_node() {
  have npm && node -e 'process.exit(+(parseInt(process.versions.node) < 18))' 2>/dev/null </dev/null
}

# Puts node and npm on PATH, and the checks of the JavaScript in node_modules.
sync_node_packages() {
  PATH=$tools/nodejs/bin:$PATH
  have_node || conda_install nodejs || brew_install node || apt_install nodejs npm || true
  # The shell may remember an older one.
  hash -r
  have_node || fail "Install Node.js 18 or later, so that node and npm are on PATH."
  local stamp=$root/node_modules/.installed wanted
  wanted=$(cksum "$root/package.json" "$root/package-lock.json")
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
  quietly npm ci --prefix "$root" --include=dev --ignore-scripts --no-audit ||
    fail "Could not install the packages of package.json."
  printf '%s\n' "$wanted" >"$stamp"
}

# Puts a browser on PATH as chromium, which is the name that the tests look for.
need_chromium() {
  PATH=$PATH:$tools/browser
  have chromium && return
  local browser
  browser=$(find_browser) || { install_browser && browser=$(find_browser); } ||
    fail "Install Chromium or Chrome. The tests of the web table need one."
  have chromium && return
  mkdir -p "$tools/browser"
  # Not a link, since a macOS application looks for its files beside the path that it was run by.
  printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$browser" >"$tools/browser/chromium"
  chmod +x "$tools/browser/chromium"
}

find_browser() {
  local name
  for name in chromium chromium-browser google-chrome \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
  name=$("$venv/bin/python" -c 'from playwright.sync_api import sync_playwright
with sync_playwright() as p: print(p.chromium.executable_path)' 2>/dev/null)
  [[ -x $name ]] && printf '%s\n' "$name"
}

install_browser() {
  apt_install chromium && return
  say "Installing Chromium with Playwright."
  quietly "$venv/bin/playwright" install chromium
}

# One test drives WebKit. Its driver is for Linux alone, and needs a screen.
need_webkit() {
  [[ $OSTYPE != linux* ]] || { have WebKitWebDriver && have Xvfb; } ||
    apt_install webkit2gtk-driver xvfb ||
    fail "Install WebKitGTK's WebKitWebDriver, and Xvfb. The tests of the web table need them."
}
