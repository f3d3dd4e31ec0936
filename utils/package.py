"""Makes the self-contained jar and the command's tarball in build/package."""

import argparse
import shutil
import sys
from pathlib import Path

import native_parts
from native_parts import BUILD, ROOT, fresh_folder, run

MAX_JAR_BYTES = 110_000_000
SOURCES = ROOT / "java/src/main/java"


def step(text: str) -> None:
    print(f"==> {text}", flush=True)


def write_javadoc(folder: Path, target: Path) -> None:
    run(
        *("javadoc", "-quiet", "-Werror", "-Xdoclint:all,-missing", "-encoding", "UTF-8"),
        *("--release", "17", "--source-path", SOURCES, "--module", "org.jvm2spirv", "-d", folder),
    )
    run("jar", "--create", "--file", target, "-C", folder, ".")


def write_tarball(natives: Path, tree: Path, target: Path) -> None:
    """The command finds its parts in ../lib/jvm2spirv, and reads only the jar's classes."""
    parts = tree / "lib/jvm2spirv"
    shutil.copytree(natives, parts, ignore=shutil.ignore_patterns("libjvm2spirv.so"))
    native_parts.stage(["spirv-dis"], parts)
    native_parts.write_jar(fresh_folder(tree.parent / "none"), parts / "jvm2spirv.jar")
    native_parts.copy_binary(BUILD / "bin/jvm2spirv", fresh_folder(tree / "bin") / "jvm2spirv")
    for file in [*native_parts.licences(), ROOT / "docs/command.md", ROOT / "docs/interface.md"]:
        copy = tree / file.relative_to(ROOT)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(file, copy)
    run("tar", "--owner=0", "--group=0", "-czf", target, "-C", tree.parent, tree.name)


def install(stem: Path) -> None:
    files = {
        "file": ".jar",
        "pomFile": ".pom",
        "sources": "-sources.jar",
        "javadoc": "-javadoc.jar",
    }
    goal = "org.apache.maven.plugins:maven-install-plugin:3.2.0:install-file"
    options = [f"-D{key}={stem}{suffix}" for key, suffix in files.items()]
    print(run("mvn", "--batch-mode", "--quiet", goal, *options), end="")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package", description=__doc__)
    parser.add_argument("--install", action="store_true", help="into the local Maven repository")
    options = parser.parse_args()
    output, work = fresh_folder(BUILD / "package"), fresh_folder(BUILD / "package-work")
    stem = output / f"jvm2spirv-{native_parts.version()}"
    jar = Path(f"{stem}.jar")

    step("Packing the jar")
    natives = fresh_folder(work / "natives")
    native_parts.stage(native_parts.FOR_PTX + native_parts.FOR_SPIRV, natives)
    native_parts.write_jar(natives, jar)
    if jar.stat().st_size > MAX_JAR_BYTES:
        sys.exit(f"{jar} has {jar.stat().st_size} bytes, and the limit is {MAX_JAR_BYTES}")

    step("Packing its sources and Javadoc")
    shutil.copyfile(ROOT / "java/pom.xml", f"{stem}.pom")
    run("jar", "--create", "--file", f"{stem}-sources.jar", "-C", SOURCES, ".")
    write_javadoc(work / "javadoc", Path(f"{stem}-javadoc.jar"))

    step("Packing the command")
    name = f"{stem.name}-linux-x86_64"
    write_tarball(natives, work / name, output / f"{name}.tar.gz")
    shutil.rmtree(work)
    for file in sorted(output.iterdir()):
        print(f"{file.stat().st_size / 1e6:7.1f} MB  {file.relative_to(ROOT)}")

    if options.install:
        step(f"Installing org.jvm2spirv:jvm2spirv:{native_parts.version()}")
        install(stem)


if __name__ == "__main__":
    main()
