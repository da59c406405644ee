#!/bin/sh
# Runs the Wine of the Debian root beside this file. Wine starts programs of its own, which need that root's libraries
# too, so the root's /usr stands in for the machine's, for Wine alone. Every other path stays as it is.
root=$(dirname "$0")/wine-root
as_user=
[ "$(id -u)" = 0 ] || as_user=--map-root-user
# shellcheck disable=SC2016 # the inner shell expands them
exec unshare --mount $as_user sh -c 'mount --bind "$0/usr" /usr && exec /usr/lib/wine/wine64 "$@"' "$root" "$@"
