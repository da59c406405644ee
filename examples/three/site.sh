#!/bin/sh
# site.sh FOLDER: puts this page in FOLDER/site, with the package in FOLDER/paddock-web and the parts of three.js that it
# imports. Build a level into FOLDER/site/assets, and any web server can serve it.
set -eu
site=$(cd "$1" && pwd)/site
cd "$(dirname "$0")"

rm -rf "$site/vendor"
mkdir -p "$site/vendor/three"
cp ./*.html ./*.css ./*.js "$site"
cp -R "$site/../paddock-web" "$site/vendor"
cd ../../tests/node_modules/three
tar -cf - LICENSE build/three.module.js build/three.core.js examples/jsm/libs/meshopt_decoder.module.js \
    examples/jsm/loaders/GLTFLoader.js examples/jsm/utils/BufferGeometryUtils.js examples/jsm/utils/SkeletonUtils.js |
    tar -xf - -C "$site/vendor/three"
