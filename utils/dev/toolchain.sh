# shellcheck shell=bash
# Installs the pinned environments and Maven artifacts on demand, and builds with them.

: "${root:?the checkout}"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/jvm2spirv

step() { printf '==> %s\n' "$*" >&2; }
die() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

# Installs the environment that a file describes, unless it is there already, and prints its path.
environment() {
  local file=$1 path installer
  path=$cache/env-$(sha256sum <"$file" | cut -c1-12)
  if [[ ! -e $path/.complete ]]; then
    installer=$(type -P micromamba mamba conda | head -n 1) || true
    [[ $installer ]] || die "install micromamba, mamba or conda, and put it on PATH"
    mkdir -p "$cache"
    (
      flock -n 9 || { step "Waiting for another set-up to finish" && flock 9; }
      [[ ! -e $path/.complete ]] || exit 0
      step "Installing ${file#"$root"/} into $path"
      rm -rf "$path"
      create=(env create)
      [[ $installer == */conda ]] || create+=(--yes)
      "$installer" "${create[@]}" --prefix "$path" --file "$file" >&2 && touch "$path/.complete"
    ) 9>"$cache/setup.lock" || die "could not install ${file#"$root"/}"
  fi
  echo "$path"
}

extra_environment() {
  local file=$root/utils/environments/$1.yml
  [[ -e $file ]] || die "there is no ${file#"$root"/}"
  environment "$file"
}

use_toolchain() {
  # A nested ./dev keeps the driver and the JDK that the outer one chose.
  prefix=$(environment "$root/environment.yml")
  [[ ${JVM2SPIRV_TOOLCHAIN:-} != "$root:$prefix" ]] || return 0
  export JVM2SPIRV_TOOLCHAIN=$root:$prefix
  export PATH=$root/build/bin:$prefix/bin:$prefix/libexec/llvm:$PATH
  export JAVA_HOME=$prefix/lib/jvm
  export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  export CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  trust_system_certificates
  use_drivers "$prefix"/etc/OpenCL/vendors/*.icd "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd
}

# The toolchain's JDK has its own list of authorities, which lacks any that a site has added.
trust_system_certificates() {
  local store
  for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
    if [[ -r $store ]]; then
      export MAVEN_OPTS="-Djavax.net.ssl.trustStore=$store ${MAVEN_OPTS:-}"
      return
    fi
  done
}

# Makes the ICD loader see exactly the drivers of these .icd files.
use_drivers() {
  local file files=()
  for file; do [[ ! -e $file ]] || files+=("$file"); done
  export OCL_ICD_VENDORS
  OCL_ICD_VENDORS=$cache/vendors-$(cat "${files[@]}" | sort -u | sha256sum | cut -c1-12)
  [[ ! -d $OCL_ICD_VENDORS ]] || return 0
  local draft
  draft=$(mktemp -d "$cache/vendors.XXXXXX")
  for file in "${files[@]}"; do cp "$file" "$draft/$(sha256sum <"$file" | cut -c1-12).icd"; done
  mv -T "$draft" "$OCL_ICD_VENDORS" 2>/dev/null || rm -r "$draft"
}

use_intel_driver() {
  local intel
  intel=$(extra_environment intel)
  use_drivers "$intel"/etc/OpenCL/vendors/*.icd
}

use_jdk() {
  JAVA_HOME=$(extra_environment "jdk$1")/lib/jvm
  PATH=$JAVA_HOME/bin:$PATH
}

maven() { MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" mvn --batch-mode --no-transfer-progress "$@"; }

# Prints the class path of GROUP:ARTIFACT:VERSION... and of all that they depend on.
maven_classpath() {
  (($#)) || die "classpath needs GROUP:ARTIFACT:VERSION"
  local list draft coordinates group artifact version
  list=$cache/classpath-$(sha256sum <<<"$*" | cut -c1-12)
  if [[ ! -s $list || ! -e $(cut -d: -f1 "$list") ]]; then
    step "Fetching $*"
    draft=$(mktemp -d "$cache/maven.XXXXXX")
    {
      echo "<project><modelVersion>4.0.0</modelVersion><groupId>dev</groupId>"
      echo "<artifactId>classpath</artifactId><version>0</version><dependencies>"
      for coordinates; do
        IFS=: read -r group artifact version <<<"$coordinates"
        echo "<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId>"
        echo "<version>$version</version></dependency>"
      done
      echo "</dependencies></project>"
    } >"$draft/pom.xml"
    maven --quiet --file "$draft/pom.xml" -Dmdep.outputFile="$draft/list" \
      org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath >&2 &&
      mv "$draft/list" "$list"
    rm -r "$draft"
    [[ -s $list ]] || die "could not fetch $*"
  fi
  cat "$list"
  echo
}

# build_in FOLDER PRESET CC CXX TARGET...: configures afresh whenever the compilers change.
build_in() {
  local folder=$1 stamp=$1/.configured
  local options=(--preset "$2" "-DCMAKE_C_COMPILER=$3" "-DCMAKE_CXX_COMPILER=$4")
  shift 4
  mkdir -p "$folder"
  (
    flock 9 # Keeps two builds out of one folder.
    if [[ ! -e $stamp || $(<"$stamp") != "$root ${options[*]}" ]]; then
      step "Configuring ${folder#"$root"/}"
      JAVA_HOME=$prefix/lib/jvm cmake --fresh -S "$root" -B "$folder" \
        -DCMAKE_PREFIX_PATH="$prefix" "${options[@]}" >&2
      echo "$root ${options[*]}" >"$stamp"
    fi
    ninja -C "$folder" -j "$(nproc)" "$@"
  ) 9>"$folder/.lock"
}

# With precompiled headers, Clang is several times faster than GCC.
build() { build_in "$root/build" dev "$prefix"/bin/{clang,clang++} "$@"; }
