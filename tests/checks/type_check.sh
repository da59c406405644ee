#!/bin/sh
# type_check.sh TARGET: runs clippy on the code as another platform has it, tests included.
#
# Nothing is linked, so the C and C++ of the dependencies need no compiler for that platform. Their build scripts are
# given this script in place of one, and of the archiver: it only makes the file that they ask for.
set -eu
if [ -n "${PADDOCK_STANDING_IN:-}" ]; then
    for word; do
        case $word in
            -out:*) : >"${word#-out:}" ;;
            *.a) : >"$word" ;;
        esac
    done
    exit
fi
name=$(echo "$1" | tr - _) self=$(realpath "$0")
# The Godot and web bindings have no code for any one platform.
exec env PADDOCK_STANDING_IN=1 "CC_$name=$self" "CXX_$name=$self" "AR_$name=$self" CARGO_FEATURE_PURE=1 SDKROOT=/ \
    cargo clippy --locked --target "$1" --workspace --exclude paddock-godot --exclude paddock-web --all-targets -- -D warnings
