#!/usr/bin/env bash
# Builds the image with no Docker engine and no registry, runs it, and plays against it. It needs root.
# The images stay in build/image, so that `try_image.sh --no-build` can run the last one again.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

work=$PWD/build/image
base=$(sed -n 's/^FROM \([^ ]*\)$/\1/p' docker/Dockerfile)
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker

buildah() {
  command buildah --storage-driver vfs --root "$work/storage" --runroot "$work/run" "$@"
}

fail() {
  echo "image: $1" >&2
  cat "$scratch/log" >&2
  exit 1
}

await() {
  local what=$1 deadline=$((SECONDS + 60))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $what"
    sleep 0.1
  done
}

make_base() {
  local container
  mmdebstrap --quiet --variant=minbase --dpkgopt='path-exclude=/usr/share/'{doc,man,locale}'/*' bookworm "$work/base.tar"
  container=$(buildah from scratch)
  buildah add --quiet "$container" "$work/base.tar" /
  buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
  buildah commit --quiet --rm "$container" "$base" >/dev/null
  rm "$work/base.tar"
}

build_image() {
  local trust=()
  [[ ! -v NODE_EXTRA_CA_CERTS ]] || trust=(--volume "$NODE_EXTRA_CA_CERTS:/run/extra-ca.pem:ro" --build-arg NODE_EXTRA_CA_CERTS=/run/extra-ca.pem)
  buildah inspect --type image "$base" &>/dev/null || make_base
  buildah build --pull-never "${trust[@]}" --file docker/Dockerfile --tag passerby .
}

# Where the server would be under Docker: with a volume, and a game that is mounted from outside.
in_container() {
  buildah run --env PASSERBY_BIND=127.0.0.1 --volume "$scratch/data:/data" --volume "$scratch/game:/game:ro" "$container" -- "$@"
}

from_image() {
  buildah inspect --type image --format "{{range .Docker.Config.$1}}{{println .}}{{end}}" passerby | sed '/^$/d'
}

# Sends the lines as a client, and reads until one has the text.
play() {
  local expected=$1 line
  shift
  printf '%s\n' "$@" >&3
  while read -r -t 60 line <&3; do [[ $line != *"$expected"* ]] || return 0; done
  fail "a client was never sent $expected"
}

clean_up() {
  [[ ! -s $scratch/data/pid ]] || kill -KILL "$(<"$scratch/data/pid")" 2>/dev/null || true
  wait || true
  buildah rm "$container" >/dev/null
  rm -rf "$scratch"
}

mkdir -p "$work"
[[ ${1-} == --no-build ]] || build_image
mapfile -t serve < <(from_image Entrypoint && from_image Cmd)
mapfile -t health_check < <(from_image Healthcheck.Test | tail -n +2)

scratch=$(mktemp -d)
container=$(buildah from --pull-never passerby)
trap clean_up EXIT
install -d -o 10001 -m 700 "$scratch/data"
install -d -m 755 "$scratch/game"
cp -r config scripts "$scratch/game"
chmod -R a+rX "$scratch/game"

# Buildah passes no signal on, so the server notes its own process id.
# shellcheck disable=SC2016
in_container sh -c 'echo $$ >/data/pid && exec "$@"' - "${serve[@]}" --port 0 --http-port 0 >"$scratch/out" 2>"$scratch/log" </dev/null &
server=$!
await "the ready line" grep -q ^ready "$scratch/out"
read -r port http_port < <(sed -E 's/^ready tcp=.*:([0-9]+) http=.*:([0-9]+)$/\1 \2/' "$scratch/out")
[[ $(stat -c %u "/proc/$(<"$scratch/data/pid")") != 0 ]] || fail "it runs as root"
in_container "${health_check[@]}" || fail "the health check fails"

exec 3<>"/dev/tcp/127.0.0.1/$http_port"
play client.js $'GET / HTTP/1.0\r\n\r'
exec 3<>"/dev/tcp/127.0.0.1/$port"
play '"name":"Bran' '{"register":{"name":"Ann","password":"open sesame"}}'
play '"dialogue"' '{"talk":{"target":1}}'
echo '.on talk, greet; greet: say "Edited from outside."' >"$scratch/game/scripts/smith.npc"
await "the reload" grep -q reloaded: "$scratch/log"
play 'Edited from outside.' '{"talk":{"target":1}}'
in_container passerby ctl give Ann gold 7 || fail "ctl fails"
in_container passerby bots --port "$port" --count 20 --seconds 3 || fail "the bots fail"

kill -TERM "$(<"$scratch/data/pid")"
wait "$server" || fail "it did not stop cleanly"
rm "$scratch/data/pid"
! in_container "${health_check[@]}" 2>/dev/null || fail "the health check passes with no server"
in_container passerby ledger character Ann | grep '7 gold' || fail "the volume does not hold the world"
echo "image: ok, $(buildah images --format '{{.Size}}' passerby)"
