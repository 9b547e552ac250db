#!/usr/bin/env bash
# Makes the self-contained archive from the build in $1. `./run package` calls it.
set -euo pipefail
here=$(dirname "$0")
source "$here/libraries.sh"

build=$1
name=$("$build/bin/gazemap" --version | tr ' ' -)-linux-x86_64
tree=$build/$name
rm -rf "$tree"
"$GAZEMAP_ENV/bin/cmake" --install "$build" --component program --prefix "$tree" >/dev/null

# These are loaded by name, so ldd does not list them. MKL picks its kernels by the CPU.
mapfile -t loaded < <(cd "$GAZEMAP_ENV" && ls \
  lib/qt6/plugins/platforms/libq{xcb,wayland,offscreen}.so \
  lib/qt6/plugins/{imageformats/libq{gif,jpeg,svg,tiff,webp},iconengines/libqsvgicon}.so \
  lib/qt6/plugins/{platforminputcontexts/libcomposeplatforminputcontextplugin,wayland-shell-integration/libxdg-shell}.so \
  lib/qt6/plugins/wayland-decoration-client/libbradient.so \
  lib/libmkl_{def,mc3,avx2,avx512,intel_thread,vml_def,vml_cmpt,vml_mc3,vml_avx2,vml_avx512}.so.2 \
  fonts/DejaVuSans.ttf)
take_libraries "$tree" "$tree/share/doc/gazemap/licences/libraries" "${loaded[@]}"
mv "$tree/fonts" "$tree/share/"
cp "$here/fonts.conf" "$tree/share/fonts/"
cp -rL "$GAZEMAP_ENV/share/X11/xkb" "$tree/share/"
for record in "$GAZEMAP_ENV"/conda-meta/xkeyboard-config-*.json; do
  copy_licence "$tree/share/doc/gazemap/licences/libraries" "$record"
done
printf '[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n' >"$tree/bin/qt.conf"
install -m 755 "$here/launcher.sh" "$tree/gazemap"
chmod -R a+rX "$tree"

XZ_OPT='-3 -T0' tar --create --xz --owner=0 --group=0 --file "$build/$name.tar.xz" --directory "$build" "$name"
echo "$build/$name.tar.xz"
