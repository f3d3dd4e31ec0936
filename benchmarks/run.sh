#!/usr/bin/env bash
# Builds the benchmarks into build/bench and runs them; `./dev bench` calls it. With --bundle it
# packs them, with a Java runtime and the native parts, for a machine that has only a GPU driver.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(dirname "$here")
home=$root/build/bench

fetch_aparapi() {
  local path jars jar
  [[ ! -d $home/aparapi ]] || return 0
  path=$("$root/dev" classpath com.aparapi:aparapi:3.0.0) || return 0
  IFS=: read -ra jars <<<"$path"
  mkdir "$home/aparapi"
  for jar in "${jars[@]}"; do
    [[ $jar == *scala* ]] || cp "$jar" "$home/aparapi"
  done
}

build() {
  local sources prefix=${JAVA_HOME%/lib/jvm}
  mkdir -p "$home"
  cp -R "$here/kernels" "$here/native" "$here/bench" "$root/build/jvm2spirv.jar" "$home"
  if [[ ! -e $home/bench.jar || $(find "$here/src" -newer "$home/bench.jar") ]]; then
    mapfile -t sources < <(find "$here/src" -name '*.java')
    rm -rf "$home/classes"
    # Aparapi needs the tables of local variables.
    javac --release 17 -g -encoding UTF-8 -Xlint:all -Werror -cp "$home/jvm2spirv.jar" \
      -d "$home/classes" "${sources[@]}"
    jar --create --file "$home/bench.jar" -C "$home/classes" .
  fi
  [[ $home/driver -nt $here/native/driver.c ]] ||
    "$prefix/bin/x86_64-conda-linux-gnu-gcc" -O2 -I"$prefix/include" "$here/native/driver.c" \
      -L"$prefix/lib" -lOpenCL -o "$home/driver"
  [[ $home/peak -nt $here/native/peak.c ]] ||
    "$prefix/bin/x86_64-conda-linux-gnu-gcc" -O2 "$here/native/peak.c" -o "$home/peak"
  fetch_aparapi
}

bundle() {
  local folder=$root/build/bench-bundle/bench natives=$root/build/lib/jvm2spirv
  rm -rf "$folder"
  mkdir -p "$folder/natives"
  cp -R "$home"/{bench,bench.jar,jvm2spirv.jar,driver,kernels,native} "$folder"
  [[ ! -d $home/aparapi ]] || cp -R "$home/aparapi" "$folder"
  # PTX needs neither the translator nor the validator, which are far larger.
  cp -L "$natives/libdevice.10.bc" "$folder/natives"
  x86_64-conda-linux-gnu-strip -o "$folder/natives/libjvm2spirv.so" "$natives/libjvm2spirv.so"
  jlink --add-modules java.base,java.logging,jdk.unsupported --no-header-files --no-man-pages \
    --output "$folder/runtime"
  XZ_OPT=${XZ_OPT:--T0 -3} tar -C "$folder/.." -cJf "$root/build/bench.tar.xz" bench
  echo "Unpack $root/build/bench.tar.xz on the other machine, and run bench/bench."
}

build
if [[ ${1:-} == --bundle ]]; then
  bundle
else
  exec "$home/bench" "$@"
fi
