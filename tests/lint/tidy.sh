#!/usr/bin/env bash
# Runs clang-tidy on every batch of sources that has not passed as it now stands. A pass is remembered under a hash
# of its files, the project's headers that they include, the checks, the build files and the system's libraries.
set -euo pipefail
script=$(realpath "${BASH_SOURCE[0]}")
cd "$(dirname "$script")/../.."

tidy=clang-tidy-19
cache=${XDG_CACHE_HOME:-$HOME/.cache}/passerby/tidy

check() {
  local setup=$1 source=$2 inputs key output
  mapfile -t inputs < <(g++ -std=c++20 -MM -MG -nostdinc -I. -Iserver -Itests -Ibuild/lint/generated "$source" 2>/dev/null |
    tr -s ' ' '\n' | sed "s|^$PWD/||" | grep -E '^(protocol|server|tests|build/lint/generated)/')
  key=$({ echo "$setup" && sha256sum "${inputs[@]}"; } | sha256sum | cut -d' ' -f1)
  [[ ! -e $cache/$key ]] || return 0
  if ! output=$("$tidy" -p build/lint --quiet "$source" 2>&1); then
    grep -vE '^[0-9]+ warnings? .*generated' <<<"$output" >&2
    return 1
  fi
  touch "$cache/$key"
}

if (($# > 0)); then
  check "$@"
  exit
fi

mkdir -p "$cache"
setup=$({
  "$tidy" --version
  dpkg-query -W 'lib*-dev' '*json3-dev' 2>/dev/null || true
  find CMakeLists.txt .clang-tidy protocol server tests -name node_modules -prune -o \( -name CMakeLists.txt -o -name .clang-tidy -o -name tidy.sh \) -print |
    sort | xargs cat
} | sha256sum | cut -d' ' -f1)
{
  sed -nE 's/^ *"file": "(.*)",?$/\1/p' build/lint/compile_commands.json | grep -v '\.pb\.cc$'
  find protocol/examples -name '*.cpp'
} | xargs -d '\n' -n1 -P"$(nproc)" "$script" "$setup"
