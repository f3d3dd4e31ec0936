#!/usr/bin/env bash
# The program behind ./dev demo. It expects the toolchain on PATH and the jar to be built.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jar=$root/build/jvm2spirv.jar
classes=$root/build/examples

javac -cp "$jar" -sourcepath "$root/examples" -d "$classes" "$root/examples/Demo.java"
(($#)) || set -- "$root/build/mandelbrot.png"
exec java --enable-native-access=ALL-UNNAMED -Djvm2spirv.fallback=never \
  -cp "$jar:$classes" Demo "$@"
