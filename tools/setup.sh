# shellcheck shell=bash
# Shared by ./run, tests/run and .ci/run. It prints only to stderr, to keep stdout for squall's output.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages GROUP installs the missing packages of GROUP and of the groups above it in packages.txt.
install_packages() {
  local required missing=() package as_root=()
  required=$(awk -v last="[$1]" '/^\[/ { if (done) exit; done = $0 == last; next } /^[a-z]/' "$root/tools/packages.txt")

  if ! command -v apt-get >/dev/null; then
    [[ -f $root/build/build.ninja ]] && return
    echo "apt-get was not found. If the build fails, install your system's versions of: ${required//$'\n'/ }" >&2
    return
  fi

  local installed
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
  for package in $required; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  command -v cmake >/dev/null || echo "squall needs GCC 16 and CMake 4.4; see docs/installing.md" >&2
  cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null
}
