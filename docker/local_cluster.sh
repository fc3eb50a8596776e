#!/usr/bin/env bash
# usage: local_cluster.sh PROGRAM [GAME]
# Runs what compose.cluster.yaml does, on loopback, until it is interrupted. The world is then thrown away.
set -euo pipefail
program=$1 game=${2:-.}
folder=$(mktemp -d "${TMPDIR:-/tmp}/passerby-cluster.XXXXXX")
nodes=() servers=()

stop() {
  local group
  trap '' INT TERM
  # The nodes first, since they save.
  for group in "${nodes[*]}" "${servers[*]}"; do
    for id in $group; do kill -INT "$id" 2>/dev/null || true; done
    for id in $group; do wait "$id" || true; done
  done
  rm -rf "$folder"
}
trap stop EXIT

# await_line FILE TEXT: for the process that was started last.
await_line() {
  until grep -qs "$2" "$1"; do
    kill -0 $! 2>/dev/null || { cat "$1" >&2 && exit 1; }
    sleep 0.1
  done
}

# PostgreSQL refuses to run as root.
as_owner=(env LC_ALL=C)
mkdir "$folder/postgres"
if ((EUID == 0)); then
  chmod 711 "$folder"
  chown nobody "$folder/postgres"
  as_owner=(setpriv --reuid=nobody --regid=nogroup --clear-groups env -C / LC_ALL=C)
fi
programs=$(pg_config --bindir)
"${as_owner[@]}" "$programs/initdb" --no-sync --auth=trust --username=passerby --encoding=UTF8 --no-locale "$folder/postgres" >/dev/null

# Each has a session of its own, so that Ctrl+C reaches only this script.
setsid "${as_owner[@]}" "$programs/postgres" -D "$folder/postgres" -k "$folder/postgres" -c listen_addresses= 2>"$folder/postgres.log" &
servers+=($!)
await_line "$folder/postgres.log" 'ready to accept connections'
setsid nats-server --addr 127.0.0.1 --port -1 2>"$folder/nats.log" &
servers+=($!)
await_line "$folder/nats.log" 'Server is ready'

export PASSERBY_DATABASE="postgresql://passerby@/postgres?host=$folder/postgres"
PASSERBY_NATS=nats://$(grep -o -m1 '127.0.0.1:[0-9]*' "$folder/nats.log")
export PASSERBY_NATS
for number in 1 2 3; do
  setsid "$program" serve "$game" --data "$folder/node$number" --node-name "node$number" \
    --port $((7776 + number)) --http-port $((8079 + number)) \
    >"$folder/node$number.out" 2> >(trap '' INT && sed -u "s/^/node$number: /" >&2) &
  nodes+=($!)
  await_line "$folder/node$number.out" ready
  echo "node$number, process ${nodes[-1]}: $(cat "$folder/node$number.out")"
done
echo "try: $program ctl --data $folder/node1 nodes"
wait "${nodes[@]}"
