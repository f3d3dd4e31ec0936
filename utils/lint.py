"""Runs the formatters and the linters. ./dev format and ./dev lint call this."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import clang_tidy

ROOT = Path(__file__).resolve().parent.parent
JAVA_FORMAT = "com.google.googlejavaformat:google-java-format:1.28.0"
CHECKSTYLE = "com.puppycrawl.tools:checkstyle:12.3.1"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def java(artifact: str, *arguments: str) -> list[str]:
    classes = output_of(str(ROOT / "dev"), "classpath", artifact).strip()
    return ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classes, *arguments]


def java_format(*arguments: str) -> list[str]:
    exports = [
        f"--add-exports=jdk.compiler/com.sun.tools.javac.{package}=ALL-UNNAMED"
        for package in ("api", "code", "file", "main", "parser", "tree", "util")
    ]
    return java(JAVA_FORMAT, *exports, "com.google.googlejavaformat.java.Main", *arguments)


def checkstyle() -> list[str]:
    return java(CHECKSTYLE, "com.puppycrawl.tools.checkstyle.Main", "-c", "utils/checkstyle.xml")


def is_cpp(path: str) -> bool:
    return path.endswith((".h", ".cpp"))


def is_java(path: str) -> bool:
    # A lit test's lines are part of what it checks.
    return path.endswith(".java") and not path.startswith("test/")


def is_python(path: str) -> bool:
    return path.endswith(".py")


def is_python_source(path: str) -> bool:
    return is_python(path) and not path.startswith("test/")


def is_shell(path: str) -> bool:
    return path.endswith(".sh") or path in ("dev", ".ci/run")


Action = Callable[[list[str]], bool]


def running(command: Callable[[], list[str]]) -> Action:
    return lambda files: subprocess.run([*command(), *files], check=False).returncode == 0


def tool(*command: str) -> Action:
    return running(lambda: list(command))


@dataclass(frozen=True)
class Linter:
    name: str
    takes: Callable[[str], bool]
    check: Action
    fix: Action | None = None


LINTERS = [
    Linter(
        "clang-format",
        is_cpp,
        tool("clang-format", "--dry-run", "--Werror"),
        tool("clang-format", "-i"),
    ),
    Linter(
        "google-java-format",
        is_java,
        running(lambda: java_format("--dry-run", "--set-exit-if-changed")),
        running(lambda: java_format("--replace")),
    ),
    Linter("ruff format", is_python, tool("ruff", "format", "--check"), tool("ruff", "format")),
    Linter("ruff", is_python, tool("ruff", "check")),
    Linter("mypy", is_python_source, tool("mypy")),
    Linter("shellcheck", is_shell, tool("shellcheck", "--external-sources")),
    Linter("Checkstyle", is_java, running(checkstyle)),
    Linter("clang-tidy", is_cpp, lambda files: clang_tidy.check(ROOT, files)),
]


def select_files(named: list[Path], only_changed: bool) -> list[str]:
    """The files at or under the named paths, as paths from the root."""
    git = ("git", "-C", str(ROOT))
    paths = [str(path.resolve()) for path in named]
    listing = output_of(*git, "ls-files", "-z", "--others", "--exclude-standard", "--", *paths)
    if only_changed and not named:
        listing += output_of(*git, "diff", "-z", "--name-only", "HEAD")
    else:
        listing += output_of(*git, "ls-files", "-z", "--", *paths)
    return sorted({path for path in listing.split("\0") if (ROOT / path).is_file()})


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("--format", action="store_true", help="rewrite files instead of checking")
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders")
    options = parser.parse_args()
    for path in options.paths:
        if not path.exists():
            parser.error(f"there is no {path}")
    files = select_files(options.paths, only_changed=options.format)
    os.chdir(ROOT)

    failed = []
    for linter in LINTERS:
        action = linter.fix if options.format else linter.check
        taken = [path for path in files if linter.takes(path)]
        if action and taken:
            print(f"==> {linter.name}: {len(taken)} files", flush=True)
            if not action(taken):
                failed.append(linter.name)
    if failed:
        print(f"failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
