#!/bin/bash
# Installs the Debian packages that are missing, and touches nothing if none is.
#
# usage: cmake/setup.sh [build] [test] [lint]    (default: build)
set -euo pipefail

# shellcheck source=/dev/null
system=$(. /etc/os-release && echo "${ID:-} ${VERSION_ID:-}")
packages=()
# What only some Debian releases have. Each row is a release, what is lost on the others, and the
# packages.
optional=()
for purpose in "${@:-build}"; do
  case $purpose in
    build)
      packages+=(clang-19 lld-19 llvm-19 llvm-19-dev libclang-19-dev libclang-cpp19-dev
        libclang-rt-19-dev gcc g++ make cmake ninja-build ccache libabsl-dev libprotobuf-dev
        protobuf-compiler libsqlite3-dev libtomlplusplus-dev libcli11-dev libboost-dev
        libboost-filesystem-dev libz3-dev libpugixml-dev lcov swi-prolog-nox dpkg-dev file)
      # Code for a microcontroller is replayed as a 32-bit program.
      if [[ $(uname -m) == x86_64 ]]; then
        [[ $system == "debian 12" ]] && gcc_version=12 || gcc_version=14
        packages+=(libc6-dev-i386 "lib32stdc++-$gcc_version-dev")
      fi
      optional+=("12:the luncov analyzer and --eacsl:frama-c-base why3 cvc4 libgmp-dev")
      ;;
    test)
      packages+=(libgtest-dev libgmock-dev libbenchmark-dev librapidcheck-dev libjsmn-dev
        libstb-dev libcmocka-dev git chromium chromium-driver python3 python3-selenium
        python3-venv python3-setuptools python3-wheel python3-distributed pkgconf doxygen
        csmith libcsmith-dev gcc-arm-none-eabi libnewlib-arm-none-eabi gcc-riscv64-unknown-elf
        picolibc-riscv64-unknown-elf gcc-avr avr-libc simavr qemu-user qemu-system-arm
        qemu-system-misc)
      ;;
    lint) packages+=(clang-format-19 clang-tidy-19 shellcheck mypy flake8 git python3) ;;
    *)
      echo "usage: $0 [build] [test] [lint]" >&2
      exit 2
      ;;
  esac
done

# Stops, saying what to install by other means.
give_up() {
  local reason=$1
  shift
  cat >&2 <<END
$0: $reason
Install these Debian packages, or their equivalents, then run make again with SETUP=no:
  $*
END
  exit 1
}

if ! command -v dpkg-query >/dev/null; then
  give_up "this is not Debian 12 or 13." "${packages[@]}"
fi

# Prints those of the given packages that are not installed.
not_installed() {
  local package state
  for package; do
    state=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null || true)
    grep -qx installed <<<"$state" || echo "$package"
  done
}

mapfile -t missing < <(not_installed "${packages[@]}")
if ((${#missing[@]} > 0)) && [[ $system != "debian 12" && $system != "debian 13" ]]; then
  give_up "this is not Debian 12 or 13." "${missing[@]}"
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
if ((EUID != 0)); then
  apt=(sudo "${apt[@]}")
  command -v sudo >/dev/null || apt=()
fi
if ((${#missing[@]} > 0 && ${#apt[@]} == 0)); then
  give_up "installing needs root or sudo." "${missing[@]}"
fi

updated=no
install() {
  echo "Installing $*"
  if [[ $updated == no ]]; then
    # One unreachable third-party source fails the update, though Debian's own lists are good.
    "${apt[@]}" update || echo "$0: apt-get update failed; trying with the lists at hand" >&2
    updated=yes
  fi
  "${apt[@]}" install --yes --no-install-recommends "$@"
}

if ((${#missing[@]} > 0)); then install "${missing[@]}"; fi

for row in "${optional[@]}"; do
  IFS=: read -r release feature names <<<"$row"
  read -ra wanted <<<"$names"
  mapfile -t missing < <(not_installed "${wanted[@]}")
  if ((${#missing[@]} == 0)); then continue; fi
  if [[ $system != "debian $release" ]]; then
    reason="only Debian $release has all of: $names"
  elif ((${#apt[@]} == 0)); then
    reason="installing ${missing[*]} needs root or sudo"
  elif install "${missing[@]}"; then
    continue
  else
    reason="could not install ${missing[*]}"
  fi
  echo "Going on without $feature: $reason."
done

if [[ " ${*:-build} " == *" build "* && -n $(not_installed cbmc) ]]; then "$(dirname "$0")/setup-cbmc.sh"; fi
