# shellcheck shell=bash
# What the set-up scripts share: the version of Clang, the user's private folder, and apt.

sources=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
clang=${CLANG_VERSION:-$(<"$sources/cmake/clang-version")}
private=${XDG_DATA_HOME:-$HOME/.local/share}/seacoral
# shellcheck disable=SC2034 # The scripts that read this file use it.
environment=$private/clang-$clang

# Prints those of the given packages that are not installed.
not_installed() {
  local package state
  for package; do
    state=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null || true)
    grep -qx installed <<<"$state" || echo "$package"
  done
}

apt=()
why_not_apt=

# Gets the right to install and fresh lists, once. If it fails, why_not_apt says why.
prepare_apt() {
  if ((${#apt[@]} > 0)); then return 0; fi
  if [[ -n $why_not_apt ]]; then return 1; fi
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
  if ! command -v apt-get >/dev/null; then
    why_not_apt="this system has no apt"
  elif [[ $(id -u) == 0 ]]; then
    apt=("${command[@]}")
  elif sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v 2>/dev/null; }; then
    apt=(sudo "${command[@]}")
  else
    why_not_apt="installing with apt needs root or sudo"
  fi
  [[ -z $why_not_apt ]] || return 1
  # One unreachable third-party source fails the update, though the system's own lists are good.
  "${apt[@]}" -qq update || echo "$0: apt-get update failed; trying with the lists at hand" >&2
}

# Installs those of the given packages that are missing, or none of them if apt cannot have them
# all. In that case `reason` says why.
# shellcheck disable=SC2034
install_packages() {
  local missing answer
  mapfile -t missing < <(not_installed "$@")
  if ((${#missing[@]} == 0)); then return 0; fi
  if ! prepare_apt; then
    reason=$why_not_apt
    return 1
  fi
  local install=("${apt[@]}" install --yes --no-install-recommends --no-remove)
  if ! answer=$("${install[@]}" --simulate "${missing[@]}" 2>&1); then
    reason="apt says: $(grep -m 1 '^E: ' <<<"$answer")"
    return 1
  fi
  echo "Installing ${missing[*]}"
  "${install[@]}" -qq -o Dpkg::Use-Pty=0 "${missing[@]}" >/dev/null || exit
}

# make_environment FOLDER PACKAGE...: fills a conda environment from conda-forge, unless it was made
# from the same list. If there is no program to do that, it fails and `reason` says so.
# shellcheck disable=SC2034
make_environment() {
  local folder=$1 conda verb=create
  shift
  if [[ -f $folder/seacoral-packages && $(<"$folder/seacoral-packages") == "$*" ]]; then return 0; fi
  if ! conda=$(command -v "${MAMBA_EXE:-micromamba}" || command -v mamba ||
    command -v "${CONDA_EXE:-conda}"); then
    reason="none of micromamba, mamba and conda is on the PATH"
    return 1
  fi
  [[ -d $folder/conda-meta ]] && verb=install
  echo "Installing $* from conda-forge in $folder"
  # With --quiet, micromamba would not even say why it failed.
  "$conda" "$verb" --yes --prefix "$folder" --override-channels --channel conda-forge "$@" \
    >/dev/null || exit
  echo "$*" >"$folder/seacoral-packages"
}
