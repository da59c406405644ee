#!/bin/sh
# build.sh FOLDER: builds the npm package into FOLDER/paddock-web, and packs it as FOLDER/paddock-web-VERSION.tgz.
# It needs a `cargo` that has the target wasm32-unknown-unknown, and the packages of tests/package.json.
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."

cargo build --locked --package paddock-web --profile web --target wasm32-unknown-unknown
package=$folder/paddock-web
rm -rf "$package"
mkdir "$package"
cp -R bindings/web/js bindings/web/package.json LICENSE-* "$package"
cp "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/web/paddock_web.wasm" "$package/paddock.wasm"
cp docs/web.md "$package/README.md"
tests/node_modules/.bin/tsc --project bindings/web --outDir "$package/types"
npm pack --silent --pack-destination "$folder" "$package"
