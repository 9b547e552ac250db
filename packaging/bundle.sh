#!/usr/bin/env bash
# Makes the bundle for training on a machine that has only LibTorch, from the build in $1 and the face pack $2.
# `./run bundle` calls it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/packaging/libraries.sh"

build=$1
tree=$build/gazemap-trainer
rm -rf "$tree"
mkdir -p "$tree"/{bin,third_party}
cp "$2" "$tree/faces.facepack"
cp "$build/bin/gazemap-feed" "$tree/bin/"
take_libraries "$tree" "$tree/licences"
cp -r "$GAZEMAP_ENV"/include/{CLI,nlohmann} "$tree/third_party/"
cp -r "$root/models/recipes" "$root/packaging/licences" "$root/LICENSE" "$tree/"
(cd "$root" && cp -r --parents cmake/{targets,torch}.cmake core/{base,kernels,nets,training,training.cmake} \
  remote/trainer.cpp "$tree/")
cp "$root/remote/standalone.cmake" "$tree/CMakeLists.txt"

XZ_OPT='-6 -T0' tar --create --xz --owner=0 --group=0 --file "$tree.tar.xz" --directory "$build" gazemap-trainer
echo "$tree.tar.xz"
