#!/usr/bin/env bash
# Builds the Debian packages into build/packages/. Options go to dpkg-buildpackage, such as
# -Ppkg.fracas.noclient for a machine without SFML.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

# Debian's tools want debian/ at the top of the source, so they get a copy.
stage=build/package-stage
rm -rf "$stage"
mkdir -p "$stage/source" build/packages
cp -a .cmake CMakeLists.txt client deploy docs proto server shared deploy/debian "$stage/source"
(cd "$stage/source" && dpkg-buildpackage --build=binary --no-sign "$@") >&2

rm -f build/packages/*.deb
mv "$stage"/*.deb build/packages/
ls -1 build/packages/*.deb
