"""Makes build/bundle, which runs Java programs on an NVIDIA machine that has no JDK.

It holds a small Java runtime, the packaged jar less the SPIR-V tools, and the given classes.
On that machine, `build/bundle/java ARGUMENT...` starts the runtime with all of them on its
class path. Run this under ./dev exec, after ./dev build java.
"""

import argparse
import shutil
import sys
from pathlib import Path

import native_parts
from native_parts import BUILD, ROOT, fresh_folder, run

MAX_BYTES = 60 << 20
# Aparapi needs jdk.unsupported, PNG output java.desktop, and JUnit java.management.
MODULES = "java.base,java.logging,java.desktop,java.management,jdk.jfr,jdk.unsupported"
LAUNCHER = """\
#!/usr/bin/env bash
set -euo pipefail
bundle=$(dirname "$(realpath "$0")")
work=${TMPDIR:-/tmp}/jvm2spirv-bundle-$(cat "$bundle"/*.tar.xz | cksum | cut -d' ' -f1)
if [[ ! -d $work ]]; then
  draft=$(mktemp -d "$work.XXXXXX")
  for archive in "$bundle"/*.tar.xz; do tar -xJf "$archive" -C "$draft"; done
  mv -T "$draft" "$work"
fi
classes=$bundle/jvm2spirv.jar$(find "$work/classes" -mindepth 1 -maxdepth 1 -printf ':%p')
export JAVA_HOME=$work/runtime
exec "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED -cp "$classes" "$@"
"""


def pack(folder: Path, archive: Path) -> None:
    run("tar", "-I", "xz -T0", "-cf", archive, "-C", folder.parent, folder.name)


def pack_runtime(work: Path, archive: Path) -> None:
    runtime = work / "runtime"
    options = ["--strip-java-debug-attributes", "--no-man-pages", "--no-header-files"]
    run("jlink", *options, "--generate-cds-archive", "--add-modules", MODULES, "--output", runtime)
    (runtime / "lib/server/classes_nocoops.jsa").unlink(missing_ok=True)
    pack(runtime, archive)


def junit_tests() -> list[Path]:
    entries = map(Path, run(ROOT / "dev", "test-classpath").strip().split(":"))
    return [path for path in entries if path.exists() and path != BUILD / "jvm2spirv.jar"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", action="store_true", help="add the JUnit tests and launcher")
    parser.add_argument("classes", nargs="*", type=Path, help="jars, and folders of classes")
    options = parser.parse_args()
    inputs = options.classes + (junit_tests() if options.tests else [])
    bundle, work = BUILD / "bundle", fresh_folder(BUILD / "bundle-work")
    bundle.mkdir(exist_ok=True)

    if not (bundle / "runtime.tar.xz").exists():
        pack_runtime(work, work / "runtime.tar.xz")
        (work / "runtime.tar.xz").rename(bundle / "runtime.tar.xz")
    native_parts.stage(native_parts.FOR_PTX, fresh_folder(work / "natives"))
    native_parts.write_jar(work / "natives", bundle / "jvm2spirv.jar")

    classes = fresh_folder(work / "classes")
    for number, path in enumerate(inputs):
        copy = shutil.copytree if path.is_dir() else shutil.copy
        copy(path, classes / f"{number}-{path.name}")
    pack(classes, bundle / "classes.tar.xz")
    (bundle / "java").write_text(LAUNCHER)
    (bundle / "java").chmod(0o755)
    shutil.rmtree(work)

    size = sum(file.stat().st_size for file in bundle.iterdir())
    print(f"{bundle.relative_to(ROOT)}: {size / (1 << 20):.1f} MiB")
    if size > MAX_BYTES:
        sys.exit(f"the limit is {MAX_BYTES >> 20} MiB")


if __name__ == "__main__":
    main()
