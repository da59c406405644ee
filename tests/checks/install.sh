#!/bin/sh
# install.sh [FLAG...]: installs the last commit in each way that a user might, and tries each outside the checkout.
# The flags go to `cargo install`.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$checkout/target}")
export CARGO_TARGET_DIR
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone --quiet "$checkout" source

# Makes and builds a project with the `paddock` that was installed under $1, and runs the rest of the arguments on it.
try() (
    paddock=$work/$1/bin/paddock
    "$paddock" new "$1/game"
    cd "$1/game"
    shift
    "$paddock" build
    "$paddock" "$@"
)

echo "== From git"
cargo install --git "file://$work/source" paddock --locked --root from-git "$@"
try from-git play --headless
(cd from-git/game && ../bin/paddock pack packed && packed/game --headless)

echo "== The pipeline alone"
cargo install --git "file://$work/source" paddock --locked --no-default-features --root pipeline "$@"
try pipeline check
(cd pipeline/game && ../bin/paddock export 7dtd car -o mod && ../bin/paddock import 7dtd mod/Config/vehicles.xml -o again)
if ldd pipeline/bin/paddock | grep -E 'asound|pulse|udev|vulkan|X11|wayland'; then
    echo "It needs those libraries" >&2
    exit 1
fi

echo "== From packages"
# The install below is the verification.
(cd source && cargo package --workspace --locked --no-verify --target-dir "$work/packed")
rm -rf source
mkdir crates
for crate in packed/package/*.crate; do
    tar -xzf "$crate" -C crates
done
# No registry has the siblings.
for folder in "$work"/crates/*; do
    name=$(basename "${folder%-*}")
    if [ "$name" = paddock ]; then root=$folder; else echo "patch.crates-io.$name.path = '$folder'"; fi
done >siblings.toml
# This swaps them into the package's lock file, and leaves every other version as it is.
cargo fetch --quiet --manifest-path "$root/Cargo.toml" --config siblings.toml --target host-tuple
cargo install --path "$root" --locked --config siblings.toml --root from-packages "$@"
try from-packages play --headless

du -k packed/package/*.crate
echo "All three work."
