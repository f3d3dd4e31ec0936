# shellcheck shell=bash
# The build with ASan and UBSan, and the fuzzers.

: "${root:?the checkout}"
sanitized=$root/build-sanitizers

build_sanitized() {
  local clang
  clang=$(extra_environment sanitizers)/bin
  build_in "$sanitized" sanitizers "$clang/clang" "$clang/clang++" "$@"
  # LLVM's libraries are not instrumented, and do not undo what its inline functions poison.
  export ASAN_OPTIONS=allow_user_poisoning=0:detect_container_overflow=0
  # PoCL's LLVM gives a thread another signal stack, which ASan would free as its own.
  ASAN_OPTIONS+=:use_sigaltstack=0
  export UBSAN_OPTIONS=print_stacktrace=1
}

test_with_sanitizers() {
  build_sanitized unittests fuzzers
  run_unit_programs "$sanitized"
  lit --succinct --verbose "$sanitized/test/Fuzzers/findings.test"
}

make_seeds() {
  local target=$1 corpus=$2 classes=$sanitized/seed-classes wanted=()
  step "Making seeds"
  [[ -d $classes ]] || compile_seed_classes "$classes"
  mkdir -p "$corpus"
  if [[ $target == jar ]]; then
    python3 "$root/test/ClassFile/Inputs/make_jars.py" "$classes/Fill.class" "$corpus"
  else
    # Host code leads far into the JDK, which is slow to lift.
    [[ $target != frontend ]] || wanted=(-exec grep -qE 'getGlobalId|WorkItem' {} ';'
      -not -exec grep -qE 'org/junit|java/util/List' {} ';')
    find "$classes" -name '*.class' -size -16k "${wanted[@]}" \
      -exec cp --backup=numbered -t "$corpus" {} +
  fi
}

run_fuzzer() {
  local target=${1:?fuzz needs class-file, jar or frontend} seconds=${2:-1200}
  local corpus=$sanitized/corpus/$target findings=$root/test/Fuzzers/Inputs/$target
  build jar
  build_sanitized "jvm2spirv-$target-fuzzer"
  [[ -d $corpus ]] || make_seeds "$target" "$corpus"
  mkdir -p "$findings"
  "$sanitized/bin/jvm2spirv-$target-fuzzer" -max_total_time="$seconds" -max_len=16384 -timeout=60 \
    -report_slow_units=60 -print_final_stats=1 -artifact_prefix="$findings/" "$corpus"
}
