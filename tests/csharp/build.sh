#!/usr/bin/env bash
# Builds the C# library, its NuGet package and its tests. Any warning fails it, of an analyzer or about format too.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# The tests and the lint may both ask for it at once.
exec 9<.
flock 9
./dotnet.sh build --configuration Release --verbosity quiet -warnaserror -maxcpucount:1 -consoleLoggerParameters:NoSummary \
  -p:EnableNETAnalyzers=true -p:AnalysisLevel=8-recommended -p:EnforceCodeStyleInBuild=true
