"""Runs clang-tidy on each source that has not yet passed with the same inputs."""

import hashlib
import json
import os
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

# Of GCC's command line, only these affect what the source means.
MEANINGFUL = ("-D", "-I", "-std=", "-fno-exceptions", "-fno-rtti")


@dataclass(frozen=True)
class Unit:
    source: Path
    compiler: Path
    flags: tuple[str, ...]


def read_units(root: Path) -> list[Unit]:
    units = {}
    for entry in json.loads((root / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = [word for word in words if word.startswith(MEANINGFUL)]
        flags += [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]
        source = Path(entry["file"])
        if source.suffix == ".cpp" and not source.is_relative_to(root / "build"):
            units[source] = Unit(source, Path(words[0]), tuple(flags))
    return list(units.values())


@cache
def standard_includes(compiler: Path) -> list[str]:
    """The build's own standard library, and the headers that come with clang-tidy's compiler."""
    command = [str(compiler), "-E", "-v", "-xc++", os.devnull]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    folders = report.split("<...> search starts here:")[1].split("End of search list")[0].split()
    resolved = [Path(folder).resolve() for folder in folders]
    return [f"-idirafter{folder}" for folder in resolved] + ["-nostdlibinc"]


@cache
def quoted_includes(file: Path, folders: tuple[Path, ...]) -> list[Path]:
    lines = file.read_text().splitlines()
    names = [line.split('"')[1] for line in lines if line.startswith('#include "')]
    candidates = (folder / name for name in names for folder in (file.parent, *folders))
    return [path.resolve() for path in candidates if path.is_file()]


def inputs_of(unit: Unit) -> list[Path]:
    """The source, and the project's headers that it includes."""
    folders = tuple(Path(flag[2:]) for flag in unit.flags if flag.startswith("-I"))
    found = [unit.source]
    for file in found:
        found += [path for path in quoted_includes(file, folders) if path not in found]
    return found


def fingerprint(root: Path, unit: Unit) -> str:
    """The same in any checkout. The flags name the toolchain, and so its version."""
    digest = hashlib.sha256(" ".join(unit.flags).replace(str(root), "").encode())
    settings = [folder / ".clang-tidy" for folder in unit.source.parents]
    for file in inputs_of(unit) + [file for file in settings if file.is_file()]:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def marker(root: Path, unit: Unit) -> Path:
    """Exists once the unit has passed."""
    cache_home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache_home / "jvm2spirv/clang-tidy" / fingerprint(root, unit)


def run_on(root: Path, units: list[Unit]) -> subprocess.CompletedProcess[str]:
    flags = [*units[0].flags, *standard_includes(units[0].compiler)]
    with NamedTemporaryFile("w", suffix=".cpp", dir=root / "build") as joined:
        joined.writelines(f'#include "{unit.source}"\n' for unit in units)
        joined.flush()
        source = joined.name if len(units) > 1 else str(units[0].source)
        command = ["clang-tidy", "--quiet", source, "--", *flags]
        return subprocess.run(command, check=False, capture_output=True, text=True)


def check_together(root: Path, units: list[Unit]) -> bool:
    """Nearly all of a run goes to LLVM's headers, so sources are read as one where they can be.

    Their private names may clash, so only a source that fails alone has failed.
    """
    result = run_on(root, units)
    if result.returncode == 0:
        print(f"  {units[0].source.parent.relative_to(root)}: {len(units)} passed", flush=True)
        for unit in units:
            marker(root, unit).parent.mkdir(parents=True, exist_ok=True)
            marker(root, unit).touch()
        return True
    if len(units) == 1:
        print(result.stdout + result.stderr, end="", flush=True)
        return False
    named = [unit for unit in units if f"{unit.source}:" in errors_in(result.stdout)]
    rest = [unit for unit in units if unit not in named]
    half = len(units) // 2
    parts = (named, rest) if named and rest else (units[:half], units[half:])
    outcomes = [check_together(root, part) for part in parts]
    return all(outcomes)


def errors_in(report: str) -> str:
    return "\n".join(line for line in report.splitlines() if ": error: " in line)


def check(root: Path, files: list[str]) -> bool:
    """Checks the sources among `files`, and each header through one source that includes it."""
    subprocess.run([root / "dev", "build", "build.ninja"], check=True, stdout=subprocess.DEVNULL)
    wanted = {root / file for file in files}
    units = sorted(read_units(root), key=lambda unit: unit.source not in wanted)
    batches: dict[tuple[Path, tuple[str, ...]], list[Unit]] = {}
    for unit in units:
        if not wanted.isdisjoint(inputs_of(unit)):
            wanted.difference_update(inputs_of(unit))
            if not marker(root, unit).exists():
                batches.setdefault((unit.source.parent, unit.flags), []).append(unit)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return all(list(pool.map(lambda batch: check_together(root, batch), batches.values())))
