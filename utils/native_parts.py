"""Makes the native parts independent of the toolchain, and packs them into the jar."""

import hashlib
import re
import shutil
import subprocess
import zipfile
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
JNI_PACKAGE = "org/jvm2spirv/core/jni"
INDEX = f"{JNI_PACKAGE}/native.properties"

FOR_PTX = ["libjvm2spirv.so", "libdevice.10.bc"]
FOR_SPIRV = ["llvm-spirv", "spirv-val"]
GLIBC = re.compile(r"(ld-linux-x86-64|lib(c|m|dl|rt|pthread))\.so")


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def version() -> str:
    return (BUILD / "java/resources" / INDEX).read_text().split("version=")[1].split()[0]


def fresh_folder(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    return path


def libraries_of(binary: Path) -> dict[str, Path]:
    """The libraries that it names itself, but for glibc's."""
    found = dict(re.findall(r"(\S+) => (/.*) \(0x", run("ldd", binary.resolve())))
    needed = run("patchelf", "--print-needed", binary).split()
    return {name: Path(found[name]) for name in needed if not GLIBC.match(name)}


def write_empty_libxml(user: Path, target: Path) -> None:
    """LLVM needs libxml2 only for Windows manifests, and it would bring 37 MB of ICU and iconv."""
    symbols = re.findall(r"\bxml\w+", run("llvm-nm", "--dynamic", "--undefined-only", user))
    source = "".join(f"void {symbol}(void) {{ __builtin_trap(); }}\n" for symbol in symbols)
    command = ["x86_64-conda-linux-gnu-gcc", "-shared", "-nostdlib", "-w", "-xc", "-", "-o"]
    subprocess.run([*command, str(target)], input=source, text=True, check=True)
    run("patchelf", "--remove-rpath", target)


def copy_binary(source: Path, target: Path) -> None:
    """Copies it stripped, and puts beside it the libraries that it needs."""
    run("llvm-strip", "--strip-unneeded", source, "-o", target)
    libraries = libraries_of(source)
    run("patchelf", "--remove-rpath", target)
    if libraries:
        run("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", target)
    for name, library in libraries.items():
        if name.startswith("libxml2"):
            write_empty_libxml(source, target.parent / name)
        elif not (target.parent / name).exists():
            copy_binary(library, target.parent / name)


def stage(names: list[str], folder: Path) -> None:
    for name in names:
        source = BUILD / "lib/jvm2spirv" / name
        if name.endswith(".bc"):
            shutil.copyfile(source, folder / name)
        else:
            copy_binary(source, folder / name)


def licences() -> list[Path]:
    return [ROOT / "LICENSE", *sorted((ROOT / "licenses").iterdir())]


def index_of(files: list[Path]) -> str:
    """What NativeFiles.java reads to unpack and verify the files."""
    identity = hashlib.sha256()
    lines = [f"version={version()}", "files=" + " ".join(file.name for file in files)]
    for file in files:
        data = file.read_bytes()
        identity.update(data)
        lines += [f"{file.name}.size={len(data)}", f"{file.name}.crc32={zlib.crc32(data):x}"]
    return "\n".join([*lines, f"id={identity.hexdigest()[:16]}", ""])


def write_jar(natives: Path, target: Path) -> None:
    """Writes the classes of build/jvm2spirv.jar with the files of the folder `natives`."""
    files = sorted(natives.iterdir())
    with (
        zipfile.ZipFile(BUILD / "jvm2spirv.jar") as classes,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as jar,
    ):
        # The classes stay uncompressed, which shortens the first launch.
        for entry in classes.infolist():
            if entry.filename != INDEX:
                jar.writestr(entry, classes.read(entry))
        jar.writestr(INDEX, index_of(files))
        jar.write(ROOT / "java/pom.xml", "META-INF/maven/org.jvm2spirv/jvm2spirv/pom.xml")
        for file in licences():
            jar.write(file, f"META-INF/{file.relative_to(ROOT)}")
        for file in files:
            jar.write(file, f"{JNI_PACKAGE}/linux-x86_64/{file.name}")
