#!/usr/bin/env bash
# Fails if a schema breaks what the last release promised. With --release, the schemas become that promise.
# Recordings are left out, since only the build that made one reads it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../protocol/schema"
PATH=$PWD/../../tests/web/node_modules/.bin:$PATH
released=../../tests/protocol/released.binpb

if [[ ${1-} == --release ]]; then
  exec buf build --exclude-source-info --exclude-path passerby/recording --output "$released"
fi

check() {
  buf breaking --against "$released" --config "{\"version\": \"v2\", \"breaking\": {\"use\": [\"$1\"]}}" "${@:2}"
}

# Users generate code from these two, so their names count. What is stored need only be read.
check FILE --path passerby/wire --path passerby/catalogue
check WIRE --path passerby/records
