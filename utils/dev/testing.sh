# shellcheck shell=bash
# Runs the test suites, whole or in part.

: "${root:?the checkout}"

junit_console=org.junit.platform:junit-platform-console-standalone:1.14.5
asm=org.ow2.asm:asm-util:9.11.1
tests=$root/java/src/test/java
test_classes=$root/build/java/test-classes
quick_jvm=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

run_lit() {
  local paths=() argument
  [[ $# -gt 0 && ${*: -1} != -* ]] || set -- "$@" "$root/test"
  if [[ $* == *Fuzzers* || $* =~ (^|[ /])test/?$ ]]; then
    build lit-depends fuzzers jvm2spirv-sweep
  else
    build lit-depends
  fi
  for argument; do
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

test_class_path() {
  local libraries
  libraries=$(maven_classpath "$junit_console"):$(maven_classpath "$asm")
  echo "$root/build/jvm2spirv.jar:$libraries:$test_classes:$root/java/src/test/resources"
}

# compile_java_tests SOURCE...: these and what they use. Maven takes longer to start than most
# classes take to run.
compile_java_tests() {
  local stamp=$test_classes/.compiled changed=()
  build java
  # javac sees that a source has changed only if a source that it compiles names it.
  [[ ! -e $stamp ]] || mapfile -t changed < <(find "$tests" -name '*.java' -newer "$stamp")
  javac "${quick_jvm[@]/#/-J}" --release 17 -g -proc:none -encoding UTF-8 -Xlint:all,-path -Werror \
    -cp "$(test_class_path)" -sourcepath "$tests" -d "$test_classes" "$@" "${changed[@]}"
  touch "$stamp"
}

test_jvm() {
  java -ea --enable-native-access=ALL-UNNAMED -Djvm2spirv.fallback=never -Djvm2spirv.root="$root" \
    -Djvm2spirv.cache="$root/build/kernel-cache" -cp "$(test_class_path)" "$@"
}

run_random_kernels() {
  compile_java_tests "$tests"/org/jvm2spirv/fuzz/{Fuzz,fixture/*}.java
  test_jvm "${quick_jvm[@]}" -Djvm2spirv.cache=off org.jvm2spirv.fuzz.Fuzz \
    --folder="$root/build/random-kernels" "$@"
}

compile_all_java_tests() {
  local sources
  mapfile -t sources < <(find "$tests" -name '*.java')
  compile_java_tests "${sources[@]}" >&2
  test_class_path
}

# Compiles the JUnit tests, which hold most of our kernels, and the sample programs into $1.
compile_seed_classes() {
  local sources
  mapfile -t sources < <(find "$tests" "$tests/../resources"/{aparapi,compilers} \
    "$root/test/Inputs" -name '*.java')
  javac "${quick_jvm[@]/#/-J}" -g -nowarn -proc:none -encoding UTF-8 -cp "$(test_class_path)" \
    -d "$1" "${sources[@]}"
}

run_junit_classes() {
  local options=() sources=() selectors=() argument file class
  for argument in all soak; do
    [[ " $* " == *" --$argument "* || $* == *#* ]] || selectors+=("--exclude-tag=$argument")
  done
  [[ -t 1 ]] || selectors+=(--disable-ansi-colors)
  for argument; do
    [[ $argument != --all && $argument != --soak ]] || continue
    [[ $argument != -* ]] || { options+=("$argument") && continue; }
    file=$(find "$tests" -name "${argument%%#*}.java" -print -quit)
    [[ $file ]] || die "there is no test class ${argument%%#*}"
    sources+=("$file")
    class=$(dirname "${file#"$tests"/}" | tr / .).$argument
    selectors+=("--select-$([[ $class == *#* ]] && echo method || echo class)=$class")
  done
  ((${#sources[@]})) || die "junit needs a class"
  compile_java_tests "${sources[@]}"
  cd "$root/java" || exit
  test_jvm "${options[@]}" org.junit.platform.console.ConsoleLauncher execute \
    --disable-banner --fail-if-no-tests "${selectors[@]}"
}

run_unit_programs() {
  ctest --test-dir "$1" --output-on-failure --no-tests=error --exclude-regex '^lit$' "${@:2}"
}

run_junit() { maven --file "$root/java/pom.xml" "$@"; }

# suite NAME COMMAND...: notes a failure and goes on, so that one run shows all of them.
suite() {
  local name=$1 start=$SECONDS status
  shift
  step "$name"
  # Bash ignores errexit inside a condition, so the status is read afterwards.
  set +e
  (
    set -e
    "$@"
  )
  status=$?
  set -e
  results+=("$(printf '%-6s %5d s  %s' "$( ((status)) && echo FAILED || echo passed)" \
    $((SECONDS - start)) "$name")")
}

test_on_intel() {
  use_intel_driver
  run_unit_programs "$root/build" --tests-regex Runtime
  run_junit surefire:test
}

test_on_jdk() {
  use_jdk "$1"
  run_unit_programs "$root/build" --tests-regex ClassFile
  run_junit surefire:test
  run_junit -DexcludedGroups=none -Dtest='OtherCompilersTest#javac' surefire:test
}

run_tests() {
  local all='' soak='' results=() option
  for option; do
    case $option in
      --all) all=all ;;
      --soak) soak=soak ;;
      *) die "unknown option for test: $option" ;;
    esac
  done
  local excluded=none
  [[ $all ]] || excluded+=,all
  [[ $soak ]] || excluded+=,soak

  step "Building"
  build all tests
  suite "lit" run_lit ${all:+-Dall} ${soak:+-Dsoak} "$root/test"
  suite "GoogleTest" run_unit_programs "$root/build"
  suite "JUnit" run_junit -DexcludedGroups="$excluded" test
  if [[ $all ]]; then
    suite "Intel's CPU runtime" test_on_intel
    suite "JDK 17" test_on_jdk 17
    suite "JDK 25" test_on_jdk 25
    suite "ASan and UBSan" test_with_sanitizers
  fi
  step "Results"
  printf '%s\n' "${results[@]}"
  [[ ${results[*]} != *FAILED* ]]
}
