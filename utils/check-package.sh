#!/usr/bin/env bash
# Uses what ./dev install made as a user would: outside the checkout, and without the toolchain's
# settings. ./dev check-package calls this.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
projects=$root/test/Package/Inputs
toolchain=${JAVA_HOME%/lib/jvm}
work=$(mktemp -d "${TMPDIR:-/tmp}/jvm2spirv package.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

step() { printf '==> %s\n' "$*"; }

# expect PATTERN COMMAND...: the command succeeds, and prints a line that matches.
expect() {
  local pattern=$1 status=0
  shift
  "$@" >"$work/log" 2>&1 || status=$?
  if ((status)) || ! grep -E "$pattern" "$work/log"; then
    cat "$work/log"
    echo "expected status 0 and '$pattern' from: $*" >&2
    exit 1
  fi
}

# The first block of that language in the guide.
from_guide() { sed -n "/^\`\`\`$1/,/^\`\`\`$/{/^\`\`\`$/q;/^\`\`\`/!p}" "$root/docs/getting-started.md"; }

# The user's machine has a driver and its loader, and nothing else of the toolchain.
mkdir loader no-drivers
ln -s "$toolchain/lib/libOpenCL.so.1" loader
bare() { env -i HOME="$work" XDG_CACHE_HOME="$work/cache" "$@"; }
with_driver() { bare LD_LIBRARY_PATH="$work/loader" OCL_ICD_VENDORS="$OCL_ICD_VENDORS" "$@"; }
result=999998000001

# falls_back REASON JAVA...: the kernel runs on Java threads, and the warning gives that reason.
falls_back() {
  expect "$@" -cp jvm2spirv.jar:maven/target/classes Squares
  grep -q WARNING log
  grep -q $result log
}

check_jar() {
  local java=("$1/bin/java" --enable-native-access=ALL-UNNAMED -Djvm2spirv.cache=off)
  step "The jar, on $1"
  expect "SPIR-V" with_driver "${java[@]}" -jar jvm2spirv.jar devices
  expect $result with_driver "${java[@]}" -Djvm2spirv.fallback=never -cp jvm2spirv.jar Squares.java
  expect $result with_driver "${java[@]}" -Djvm2spirv.fallback=never -cp maven/target/classes \
    --module-path jvm2spirv.jar --add-modules org.jvm2spirv Squares
  falls_back "no OpenCL platform" with_driver OCL_ICD_VENDORS="$work/no-drivers" "${java[@]}"
  falls_back "Linux x86-64 only" with_driver "${java[@]}" -Dos.arch=aarch64
  # No variable at all. The machine may have a loader and a driver of its own.
  expect $result env -i "${java[@]}" -Duser.home="$work" -cp jvm2spirv.jar:maven/target/classes Squares
}

# Each library must come from the package itself or from glibc.
check_libraries() {
  local file
  for file; do
    [[ $(head -c 4 "$file" | tail -c 3) == ELF ]] || continue
    if bare ldd "$file" | grep '=>' | grep -vF "=> $work" | grep -vE '\blib(c|m|dl|rt|pthread)\.so'; then
      echo "$file needs more than glibc" >&2
      exit 1
    fi
  done
}

step "A Maven project"
cp -R "$projects/maven" .
mkdir -p maven/src/main/java
from_guide java | tee Squares.java >maven/src/main/java/Squares.java
from_guide xml | sed -i '/<dependencies>/r /dev/stdin' maven/pom.xml
expect $result env LD_LIBRARY_PATH="$work/loader" XDG_CACHE_HOME="$work/cache" \
  mvn --batch-mode --quiet --file maven -Djvm2spirv.fallback=never compile exec:java

cp "$root"/build/package/jvm2spirv-*[0-9].jar jvm2spirv.jar
for jdk in jdk17 jdk25; do check_jar "$("$root/dev" prefix $jdk)/lib/jvm"; done

step "The command's tarball"
mkdir command
tar -xzf "$root"/build/package/jvm2spirv-*.tar.gz -C command --strip-components=1
ln -s command/bin/jvm2spirv .
javac -cp jvm2spirv.jar -d classes "$projects/cmake/Twice.java"
expect OpEntryPoint bare ./jvm2spirv --jdk "$JAVA_HOME" -cp classes Twice --emit=spirv-text
expect '\.entry' bare ./jvm2spirv --jdk "$JAVA_HOME" -cp classes Twice --emit=ptx
expect SPIR-V with_driver ./jvm2spirv devices
expect '2 found, 2 compile' bare ./jvm2spirv check --jdk "$JAVA_HOME" classes maven/target/classes
check_libraries command/bin/* command/lib/jvm2spirv/* cache/jvm2spirv/native-*/*

step "A CMake project"
cmake --install "$root/build" --prefix "$work/installed" >/dev/null
cp -R "$projects/cmake" .
expect 'Build files' env CC=x86_64-conda-linux-gnu-gcc CXX=x86_64-conda-linux-gnu-g++ \
  cmake -S cmake -B cmake/build -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" -DCMAKE_LINKER_TYPE=LLD
cmake --build cmake/build
spirv-val cmake/build/Twice.spv
expect SPIR-V installed/bin/jvm2spirv devices
expect '\.entry' cmake/build/to-ptx "$JAVA_HOME" cmake/build/classes Twice
expect $result java -Djvm2spirv.fallback=never -Djvm2spirv.cache=off \
  -cp installed/lib/jvm2spirv/jvm2spirv.jar Squares.java

step "The packages work"
