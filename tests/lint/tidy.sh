#!/usr/bin/env bash
# Runs clang-tidy on every source that has not passed as it now stands. A pass is remembered under a hash of
# the file, the project's headers that it includes, the checks, the build files and the system's libraries.
set -euo pipefail
script=$(realpath "${BASH_SOURCE[0]}")
cd "$(dirname "$script")/../.."

tidy=clang-tidy-19
cache=${XDG_CACHE_HOME:-$HOME/.cache}/passerby/tidy

check() {
  local setup=$1 source=$2 inputs key output
  mapfile -t inputs < <(g++ -std=c++20 -MM -MG -nostdinc -I. -Iserver -Itests -Ibuild/generated "$source" 2>/dev/null |
    tr -s ' ' '\n' | grep -E '^(protocol|server|tests|build)/')
  key=$({ echo "$setup" && sha256sum "$source" "${inputs[@]}"; } | sha256sum | cut -d' ' -f1)
  [[ ! -e $cache/$key ]] || return 0
  if ! output=$("$tidy" -p build/tidy --quiet "$source" 2>&1); then
    grep -vE '^[0-9]+ warnings? .*generated' <<<"$output" >&2
    return 1
  fi
  touch "$cache/$key"
}

if (($# > 0)); then
  check "$@"
  exit
fi

mkdir -p "$cache" build/tidy
# Clang cannot read the header that GCC precompiled.
sed -E 's/ -Winvalid-pch| -include [^ ]*cmake_pch\.hxx//g' build/compile_commands.json >build/tidy/compile_commands.json
setup=$({
  "$tidy" --version
  dpkg-query -W 'lib*-dev' '*json3-dev' 2>/dev/null || true
  find CMakeLists.txt .clang-tidy protocol server tests \( -name CMakeLists.txt -o -name .clang-tidy -o -name tidy.sh \) |
    sort | xargs cat
} | sha256sum | cut -d' ' -f1)
find protocol server tests -name '*.cpp' -print0 | xargs -0 -n1 -P"$(nproc)" "$script" "$setup"
