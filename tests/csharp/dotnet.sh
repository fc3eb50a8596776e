#!/usr/bin/env bash
# Runs `dotnet` of the .NET 8 SDK, offline. If there is none, it is first installed from conda-forge.
# It is this version because that has the reference assemblies of .NET Standard 2.1 with it.
set -euo pipefail
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/passerby/dotnet

install() (
  if ! command -v micromamba >/dev/null; then
    echo "The C# client needs the .NET 8 SDK. Put its dotnet on the PATH, or micromamba, which then installs it." >&2
    exit 1
  fi
  mkdir -p "$(dirname "$prefix")"
  exec 9>"$prefix.lock"
  flock 9
  [[ ! -e $prefix/complete ]] || exit 0
  echo "Installing the .NET 8 SDK in $prefix" >&2
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge dotnet-sdk=8 >&2
  touch "$prefix/complete"
)

export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_LTTNG=0
# No build server is left running, and programs this short do not earn back a second compilation.
export UseSharedCompilation=false MSBUILDDISABLENODEREUSE=1 DOTNET_TieredPGO=0 DOTNET_TC_CallCounting=0
RestoreConfigFile=$(realpath "$(dirname "${BASH_SOURCE[0]}")/nuget.config")
export RestoreConfigFile

if [[ ! -e $prefix/complete ]]; then
  [[ $(dotnet --version 2>/dev/null) != 8.* ]] || exec dotnet "$@"
  install
fi
DOTNET_ROOT=$prefix/lib/dotnet exec "$prefix/lib/dotnet/dotnet" "$@"
