#!/bin/sh
# run.sh [FILTER]: builds for Windows and tests under Wine. `./dev windows` installs what this needs, and sets WINE, TARGET
# and TARGET_PATH.
set -eu
mingw=x86_64-pc-windows-gnu
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc-posix
export CC_x86_64_pc_windows_gnu=x86_64-w64-mingw32-gcc-posix CXX_x86_64_pc_windows_gnu=x86_64-w64-mingw32-g++-posix

build() {
    if [ "$TARGET_PATH" = "$PATH" ]; then
        cargo build "$@"
    else
        PATH=$TARGET_PATH RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std "$@"
    fi
}
mkdir -p "$TARGET/windows"
build --locked --target $mingw --workspace --exclude paddock-bench --exclude paddock-web --lib --bins --tests --example git \
    --message-format json-render-diagnostics >"$TARGET/windows/built.json"
# meshopt's C++ needs these. They are not yet on the PATH, so the player and the libraries show that they need none.
for library in libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll; do
    cp "$($CXX_x86_64_pc_windows_gnu -print-file-name=$library)" "$TARGET/$mingw/debug"
done

# Every test works in a folder that has a space and an accent in its name.
work=$(mktemp -d)
temporary="$work/Zoë's files"
mkdir "$temporary"
export WINEPREFIX="$TARGET/windows/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LANG=C.UTF-8
export WINEPATH="Z:$TARGET/$mingw/debug/examples" XDG_RUNTIME_DIR="$work"
unset WAYLAND_DISPLAY
wine() {
    sh -c "exec $WINE \"\$@\"" wine "$@"
}
wine reg add 'HKCU\Environment' /v TMP /d "$(echo "Z:$temporary" | tr / '\134')" /f >/dev/null 2>&1
# Windows has fonts for most scripts there, and a new prefix has none.
cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$WINEPREFIX/drive_c/windows/Fonts"
# Wine's services and its desktop last as long as one program does. Started by a test, they would hold its pipes open.
# So a shell is kept waiting, and the hidden window of its `rundll32` starts the desktop.
mkfifo "$work/alive"
(cd "$work" && wine cmd <alive >/dev/null 2>&1) &
exec 9>"$work/alive"
trap 'exec 9>&-; wait; rm -rf "$work"' EXIT
echo 'start /wait rundll32 & echo >started' >&9
for _ in $(seq 600); do [ -e "$work/started" ] || sleep 0.1; done
[ -e "$work/started" ] || { echo "Wine did not start: $WINE" >&2; exit 1; }

status=0
echo "== The Windows programs beside Linux's"
cargo test --locked --workspace --exclude paddock-godot --test windows -- "$@" 9>&- || status=1

echo "== Each crate's own tests"
WINEPATH="$WINEPATH;Z:$TARGET/$mingw/debug"
skipped=$(sed -n 's/^\([^# ][^ ]*\).*/--skip \1/p' tests/linux-only.txt tests/windows/not-under-wine.txt)
jq -r 'select(.profile.test and .executable and .target.name != "paddock_godot") | .manifest_path, .executable' \
    "$TARGET/windows/built.json" >"$work/tests"
while read -r manifest <&3 && read -r program <&3; do
    echo "${program##*/}"
    # shellcheck disable=SC2086 # a list of words
    (cd "${manifest%/*}" && wine "$program" --quiet $skipped "$@" 9>&-) || status=1
done 3<"$work/tests"
[ $status != 0 ] || echo "All passed. The Windows programs' pictures are in $TARGET/windows."
exit $status
