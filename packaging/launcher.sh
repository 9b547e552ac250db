#!/bin/sh
# Starts gazemap from its archive. The libraries that came with it would look for these files where they were built.
here=$(dirname "$(readlink -f "$0")")
export FONTCONFIG_FILE="$here/share/fonts/fonts.conf"
export XKB_CONFIG_ROOT="$here/share/xkb"
export XLOCALEDIR="${XLOCALEDIR:-/usr/share/X11/locale}"
exec "$here/bin/gazemap" "$@"
