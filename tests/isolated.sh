#!/usr/bin/env bash
# Runs the tests that need surroundings of their own: isolated.sh x11|namespace TEST_PROGRAM
# Where the machine cannot provide them, they are skipped (exit 77), except in CI.
set -euo pipefail

unavailable() {
  echo "$1"
  [[ -z ${CI-} ]] && exit 77
  exit 1
}

case $1 in
x11)
  for program in xvfb-run openbox xcompmgr xdotool; do
    command -v $program >/dev/null || unavailable "$program is not installed"
  done
  exec xvfb-run --auto-servernum --server-args="-screen 0 1680x1050x24" \
    sh -c 'openbox & sleep 1; "$0" --gtest_filter="UnderX11.*"' "$2"
  ;;
namespace) # With a loopback network, and mounts, of its own.
  unshare --map-root-user --net --mount ip link set lo up || unavailable "cannot make a network namespace"
  exec unshare --map-root-user --net --mount sh -c 'ip link set lo up && "$0" --gtest_filter="Isolated*"' "$2"
  ;;
esac
