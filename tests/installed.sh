#!/usr/bin/env bash
# Installs a build, moves the tree, and uses the program and the library from there.
# installed.sh CMAKE BUILD SOURCE COMPILER DEPENDENCIES
set -euo pipefail
cmake=$1 build=$2 source=$3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$cmake" --install "$build" --prefix "$scratch/first" >/dev/null
tree="$scratch/moved here"
mv "$scratch/first" "$tree"
ls "$tree"/share/{applications/gazemap.desktop,icons/hicolor/scalable/apps/gazemap.svg,doc/gazemap/licences/README.md}

clip=$tree/share/gazemap/resources/demo.mp4
tracked=$("$tree/bin/gazemap" track "$clip" | grep -c ,ok,)

PATH=$5/bin:$PATH
"$cmake" -S "$source/examples/track_video" -B "$scratch/example" -G Ninja --log-level=WARNING \
  -DCMAKE_CXX_COMPILER="$4" -DCMAKE_PREFIX_PATH="$tree;$5"
"$cmake" --build "$scratch/example"
[[ $("$scratch/example/track_video" "$clip" | grep -c 'ok at') == "$tracked" ]]
