#!/bin/bash
# Installs what is missing, and touches nothing if nothing is. It takes the system's packages if apt
# has them and may install them, and else makes a conda-forge environment for this user.
#
# usage: cmake/setup.sh [build] [extras] [test] [lint] [deb] [reference] [conda]    (default: build)
#        cmake/setup.sh --bin    prints the environment's folder of programs
#
# SETUP=conda asks for the environment in any case. Once it exists, it is always used.
set -euo pipefail
# shellcheck source=cmake/setup/common.sh
. "$(dirname "$0")/setup/common.sh"

build_packages() {
  echo "clang-$clang" "lld-$clang" "llvm-$clang" "llvm-$clang-dev" "libclang-$clang-dev" \
    "libclang-cpp$clang-dev" "libclang-rt-$clang-dev" gcc g++ make cmake ninja-build ccache \
    libabsl-dev libprotobuf-dev protobuf-compiler libsqlite3-dev libtomlplusplus-dev libcli11-dev \
    libboost-dev libz3-dev libpugixml-dev nlohmann-json3-dev lcov
  # Code for a microcontroller is replayed as a 32-bit program, with the libraries of Clang's gcc.
  if [[ $(uname -m) == x86_64 ]]; then
    apt-cache depends "clang-$clang" 2>/dev/null |
      sed -n 's/.*Depends: libstdc++\(-[0-9]*-dev\)$/libc6-dev-i386 lib32stdc++\1/p'
  fi
}

conda_packages() {
  local platform=linux-64
  [[ $(uname -m) == x86_64 ]] || platform=linux-$(uname -m)
  echo {clangdev,clangxx,llvmdev,lld,compiler-rt}="$clang" "sysroot_$platform=2.34" gxx=14 make \
    cmake ninja ccache libabseil libprotobuf libsqlite tomlplusplus cli11 libboost-headers libz3 \
    pugixml nlohmann_json lcov
}

test_packages=(libgtest-dev libgmock-dev libbenchmark-dev librapidcheck-dev libjsmn-dev libstb-dev
  libcmocka-dev git chromium chromium-driver python3 python3-selenium python3-venv
  python3-setuptools python3-wheel python3-distributed python3-pytest afl++
  pkgconf doxygen csmith libcsmith-dev
  gcc-arm-none-eabi libnewlib-arm-none-eabi gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf
  gcc-avr avr-libc simavr qemu-user qemu-system-arm qemu-system-misc)

stop() {
  printf '%s\n' "$0: $1" "${@:2}" >&2
  exit 1
}

# shellcheck disable=SC2046 # Each word is a package.
set_up_build() {
  if [[ ${SETUP:-} != conda && ! -e $environment ]]; then
    [[ -n $(not_installed $(build_packages)) ]] || return 0
    # Only fresh lists can name the 32-bit libraries.
    prepare_apt || true
    install_packages $(build_packages) && return 0
    echo "The system's packages will not do: $reason."
  fi
  make_environment "$environment" $(conda_packages) ||
    stop "$reason." "Get micromamba, which is one file and needs no root, and run make again:" \
      "  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" \
      "Or install these Debian packages, or their equivalents, and run make with SETUP=no:" \
      "  $(build_packages | xargs)"
}

# Each back end that cannot be had is only reported, since the others still work.
set_up_extras() {
  if ! command -v swipl >/dev/null && ! install_packages swi-prolog-nox; then
    if make_environment "$private/prolog" swi-prolog; then
      mkdir -p "$private/bin" && ln -sf ../prolog/bin/swipl "$private/bin/swipl"
    else
      echo "Going on without the prolog analyzer: $reason."
    fi
  fi
  install_packages frama-c-base why3 cvc4 libgmp-dev || command -v frama-c >/dev/null ||
    echo "Going on without the luncov analyzer and --eacsl: $reason."
  "$sources/cmake/setup-cbmc.sh"
}

need() {
  install_packages "$@" ||
    stop "$reason." "Install these Debian packages, or their equivalents, and run make with SETUP=no:" \
      "  $(not_installed "$@" | xargs)"
}

for purpose in "${@:-build}"; do
  case $purpose in
    --bin) echo "$environment/bin" ;;
    build) set_up_build ;;
    extras) set_up_extras ;;
    test) need "${test_packages[@]}" dpkg-dev file ;;
    lint) need "clang-format-$clang" "clang-tidy-$clang" shellcheck mypy flake8 git python3 ;;
    deb) need dpkg-dev file ;;
    reference) need doxygen ;;
    conda) make_environment "$private/rattler-build" rattler-build patchelf || stop "$reason." ;;
    *) stop "usage: $0 [build] [extras] [test] [lint] [deb] [reference] [conda]" ;;
  esac
done
