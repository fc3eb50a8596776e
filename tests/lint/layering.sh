#!/usr/bin/env bash
# Fails if a folder includes from one that it may not use. It checks the tree given, or else this one.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/../..}"

declare -A may_use=(
  [base]=''
  [protocol]=''
  [memory]='base'
  [script]='base memory'
  [world]='base memory'
  [store]='base protocol'
  [bus]='base protocol'
  [net]='base protocol'
)
may_use[sim]="${may_use[world]} world script protocol"
may_use[content]="${may_use[sim]} sim"
may_use[runtime]="${may_use[content]} content store bus net"
may_use[tools]="${may_use[runtime]} runtime"
may_use[cli]="${may_use[tools]} tools"

# A zone is a function: nothing that it is made of may reach a clock, a file, a thread or a logger.
impure='^(filesystem|fstream|iostream|cstdio|ctime|random|thread|mutex|atomic|spdlog/.*|boost/asio.*)$'

status=0
complain() {
  echo "$1:$2:1: error: $3" >&2
  status=1
}

while IFS=: read -r file line directive; do
  layer=${file#server/}
  layer=${layer%%/*}
  header=${directive#*[\"<]}
  header=${header%%[\">]*}
  used=${header%%/*}
  # The generated messages belong to the protocol.
  [[ $used != passerby ]] || used=protocol

  if [[ ! -v may_use[$layer] ]]; then
    complain "$file" "$line" "$layer is not a layer"
  elif [[ $directive == *\"* || -v may_use[$used] && $header == */* ]]; then
    [[ " $layer ${may_use[$layer]} " == *" $used "* ]] || complain "$file" "$line" "$layer may not use $header"
  elif [[ $layer =~ ^(sim|script|world)$ && $header =~ $impure ]]; then
    complain "$file" "$line" "$layer must stay deterministic, and may not use <$header>"
  fi
done < <(grep -rnE --include='*.[ch]pp' --exclude-dir=node_modules '^\s*#\s*include' protocol server)
exit "$status"
