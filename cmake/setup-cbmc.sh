#!/bin/bash
# Gets CBMC for the cbmc analyzer, unless a good one is there. It never fails: without CBMC, the
# other analyzers still work.
#
# Debian 13 has a package. On Debian 12, or without root, that package is unpacked into a private
# folder, with the libraries that it needs. The system's own packages and apt state are not touched.
set -uo pipefail
# shellcheck source=cmake/setup/common.sh
. "$(dirname "$0")/setup/common.sh"

suite=trixie

is_good() {
  local version
  version=$(timeout 20 "$1" --version 2>/dev/null) && [[ $version =~ ^([0-9]+)\. ]] &&
    ((BASH_REMATCH[1] >= 6))
}

go_without() {
  echo "$0: going on without CBMC: $1" >&2
  exit 0
}

# Whether the system's own package is version 6 or later.
is_packaged() {
  apt-cache policy cbmc 2>/dev/null | grep -qE 'Candidate: ([6-9]|[1-9][0-9])\.'
}

# Prints the mirror that apt takes Debian from.
find_mirror() {
  # shellcheck disable=SC2016 # apt expands these.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
    awk '$1 ~ /^(bookworm|trixie|oldstable|stable)$/ && $2 == "main" { print $3; exit }'
}

# Prints the keyring that apt's sources name for Debian, or else the one that Debian installs.
find_keyring() {
  {
    grep -rhoE '/[^] ]*debian-archive-keyring\.(gpg|pgp)' /etc/apt/sources.list{,.d}
    dpkg-query --listfiles debian-archive-keyring | grep '/debian-archive-keyring\.gpg$'
  } 2>/dev/null | head -n 1
}

download() {
  local work=$1 mirror keyring
  mirror=$(find_mirror)
  keyring=$(find_keyring)
  [[ -r $keyring ]] || go_without "apt names no keyring for Debian"
  mkdir -p "$work"/{lists/partial,cache/archives/partial,none}
  echo "deb [signed-by=$keyring] $mirror $suite main" >"$work/sources.list"
  : >"$work/status"
  # The machine's proxies apply, but not its hooks, which tend the system's own lists.
  printf '#clear %s;\n' APT::Update::{Pre-Invoke,Post-Invoke,Post-Invoke-Success} >"$work/apt.conf"
  local apt=(apt-get -qq -c "$work/apt.conf" -o "Dir::Etc::SourceList=$work/sources.list"
    -o "Dir::Etc::SourceParts=$work/none" -o "Dir::State::Lists=$work/lists"
    -o "Dir::State::status=$work/status" -o "Dir::Cache=$work/cache" -o Acquire::Languages=none)
  (cd "$work" && "${apt[@]}" update &&
    "${apt[@]}" download cbmc minisat libc6 libstdc++6 libgcc-s1 zlib1g) >"$work/log" 2>&1 ||
    go_without "apt-get cannot download Debian 13's package: $(tail -n 1 "$work/log")"
}

unpack_privately() {
  mkdir -p "$private/bin" || go_without "cannot write to $private"
  work=$(mktemp -d) || go_without "cannot make a temporary folder"
  trap 'rm -rf "$work"' EXIT
  chmod 755 "$work" # apt downloads as a user of its own.
  download "$work"
  for package in "$work"/*.deb; do
    dpkg -x "$package" "$work/root" || go_without "cannot unpack $package"
  done
  # The package's other programs are as large as CBMC itself.
  find "$work/root/usr/bin" -mindepth 1 ! -name cbmc -delete
  rm -rf "$private/cbmc"
  { mv "$work/root" "$private/cbmc" &&
    install -m 755 "$sources/cmake/setup/cbmc-launcher.sh" "$private/bin/cbmc"; } ||
    go_without "cannot write to $private"
  is_good "$private/bin/cbmc" || go_without "Debian 13's cbmc does not run on this machine"
}

if is_good cbmc || is_good "$private/bin/cbmc"; then exit 0; fi

if is_packaged && install_packages cbmc; then exit 0; fi
[[ -n $(find_mirror 2>/dev/null) ]] ||
  go_without "this system has no package of CBMC 6; get one from https://github.com/diffblue/cbmc/releases"
echo "Installing Debian 13's cbmc in $private"
unpack_privately
