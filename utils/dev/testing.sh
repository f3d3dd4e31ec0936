# shellcheck shell=bash
# Runs the test suites, whole or in part.

: "${root:?the checkout}"

junit_console=org.junit.platform:junit-platform-console-standalone:1.14.5
quick_jvm=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

run_lit() {
  build lit-depends
  local paths=() argument
  for argument in "${@:-$root/test}"; do
    [[ ! -e $argument ]] || argument=$root/build/$(realpath --relative-to="$root" "$argument")
    paths+=("$argument")
  done
  lit --succinct --verbose "${paths[@]}"
}

run_unit_program() {
  local program=${1:?unit needs a library}Tests
  build "$program"
  "$root/build/unittests/$program" --gtest_brief=1 --gtest_filter="${2:-*}"
}

# Without Maven, which takes longer to start than most classes take to run.
run_junit_classes() {
  local tests=$root/java/src/test/java classes=$root/build/java/test-classes
  local options=() sources=() selectors=() argument file class path
  for argument; do
    [[ $argument != -* ]] || { options+=("$argument") && continue; }
    file=$(find "$tests" -name "${argument%%#*}.java" -print -quit)
    [[ $file ]] || die "there is no test class ${argument%%#*}"
    sources+=("$file")
    class=$(dirname "${file#"$tests"/}" | tr / .).$argument
    selectors+=("--select-$([[ $class == *#* ]] && echo method || echo class)=$class")
  done
  ((${#sources[@]})) || die "junit needs a class"
  build java
  path=$root/build/jvm2spirv.jar:$(maven_classpath "$junit_console"):$classes
  javac "${quick_jvm[@]/#/-J}" --release 17 -g -proc:none -encoding UTF-8 -Xlint:all,-path -Werror \
    -cp "$path" -sourcepath "$tests" -d "$classes" "${sources[@]}"
  cd "$root/java" || exit
  java -ea --enable-native-access=ALL-UNNAMED -Djvm2spirv.fallback=never \
    -Djvm2spirv.root="$root" -Djvm2spirv.cache="$root/build/kernel-cache" "${options[@]}" \
    -cp "$path:src/test/resources" org.junit.platform.console.ConsoleLauncher execute \
    --disable-banner --fail-if-no-tests "${selectors[@]}"
}

run_tests() {
  build all tests
  run_lit
  ctest --test-dir "$root/build" --exclude-regex "^lit$" --output-on-failure
  maven --file "$root/java/pom.xml" test
}
