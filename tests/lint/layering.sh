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

# A feature may use those on its line of the list, which must stand above it.
list=server/sim/features.txt
declare -A features_of=()

status=0
complain() {
  echo "$1:$2:1: error: $3" >&2
  status=1
}

[[ ! -f $list ]] || while IFS=': ' read -r line feature uses; do
  for used in $uses; do
    [[ -v features_of[$used] ]] || complain "$list" "$line" "$feature uses $used, which is not above it"
  done
  features_of[$feature]=" $feature $uses "
done < <(grep -n '^[a-z]' "$list")

# check_within_sim FILE LINE HEADER
check_within_sim() {
  local part=${1#server/sim/} feature used=${3#sim/features/}
  feature=${part#features/}
  feature=${feature%%/*}
  used=${used%%/*}
  if [[ $part == definitions/* && $3 == sim/* && $3 != sim/definitions/* ]]; then
    complain "$1" "$2" "definitions may not use $3"
  elif [[ $part == */* && $3 == sim/* && $3 != sim/*/* || $part == features/* && $3 == sim/core/core.hpp ]]; then
    complain "$1" "$2" "a part of the simulation may not use the whole, as $3 is"
  elif [[ $3 == sim/features/* && $part != features/* ]]; then
    complain "$1" "$2" "the core may not use the feature $used"
  elif [[ $3 == sim/features/* && -v features_of[$feature] && ${features_of[$feature]} != *" $used "* ]]; then
    complain "$1" "$2" "$list does not say that $feature uses $used"
  fi
}

while IFS=: read -r file line directive; do
  layer=${file#server/}
  layer=${layer%%/*}
  header=${directive#*[\"<]}
  header=${header%%[\">]*}
  used=${header%%/*}
  # The generated messages belong to the protocol.
  [[ $used != passerby ]] || used=protocol

  [[ $layer != sim ]] || check_within_sim "$file" "$line" "$header"
  # It reads the feature's file, and is built with the rest that do.
  [[ $file != server/sim/features/*/config.cpp ]] || layer=content

  if [[ ! -v may_use[$layer] ]]; then
    complain "$file" "$line" "$layer is not a layer"
  elif [[ $directive == *\"* || -v may_use[$used] && $header == */* ]]; then
    [[ " $layer ${may_use[$layer]} " == *" $used "* ]] || complain "$file" "$line" "$layer may not use $header"
  elif [[ $layer =~ ^(sim|script|world)$ && $header =~ $impure ]]; then
    complain "$file" "$line" "$layer must stay deterministic, and may not use <$header>"
  fi
done < <(grep -rnE --include='*.[ch]pp' --exclude-dir=node_modules '^\s*#\s*include' protocol server)
exit "$status"
