#!/usr/bin/env bash
# Checks the schema, and all that is not C++. With --fix, it formats first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
PATH=$PWD/tests/web/node_modules/.bin:$PWD/protocol/typescript/node_modules/.bin:$PATH

buf lint protocol/schema
[[ ${1-} != --fix ]] || biome check --write
biome ci --error-on-warnings
tsc --noEmit -p protocol/typescript
tsc -p server/web
if [[ ${1-} == --fix ]]; then
  for folder in protocol/csharp tests/csharp; do tests/csharp/dotnet.sh format whitespace --folder "$folder"; done
fi
tests/csharp/build.sh
flake8 protocol/examples
mypy --strict --cache-dir=/dev/null protocol/examples/hello.py
