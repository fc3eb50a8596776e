#!/usr/bin/env bash
# usage: run.sh [SECONDS [TARGET...]]
# What is learnt stays in build/fuzz/runs, beside any input that fails. Mend the cause, and put that input in cases/.
set -euo pipefail
script=$(realpath "${BASH_SOURCE[0]}")
cd "$(dirname "$script")/../.."

seconds=${1-600}
shift || true
(($# > 0)) || set -- frames snapshots scripts maps
if (($# > 1)); then
  printf '%s\n' "$@" | xargs -n1 -P"$(nproc)" "$script" "$seconds"
  exit
fi

export FUZZ_TARGET=$1
run=build/fuzz/runs/$FUZZ_TARGET
mkdir -p "$run/corpus"
FUZZ_SCRATCH=$(mktemp -d)
export FUZZ_SCRATCH
trap 'rm -rf "$FUZZ_SCRATCH"' EXIT

seeds=("tests/fuzz/cases/$FUZZ_TARGET")
longest=2048
case $FUZZ_TARGET in
  frames) longest=400 ;;
  scripts) seeds+=(scripts tests/language) ;;
  maps) seeds+=(tests/content/samples tests/language/game/config/maps ${PASSERBY_CORPUS:+"$PASSERBY_CORPUS/tiled"}) ;;
esac

if build/fuzz/passerby_fuzz -max_total_time="$seconds" -max_len="$longest" -timeout=60 -rss_limit_mb=4096 \
  -artifact_prefix="$run/" "$run/corpus" "${seeds[@]}" 2>"$run/log"; then
  echo "$FUZZ_TARGET: $(tail -n1 "$run/log")"
else
  tail -n60 "$run/log" >&2
  exit 1
fi
