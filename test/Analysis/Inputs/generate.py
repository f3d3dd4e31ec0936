"""Writes random kernels whose indices and control flow depend on the ids.

usage: generate.py ranges|lanes SEED COUNT FILE

Each body goes into a class K<i> for a device and a class M<i> for the JVM. For `ranges` the bodies
are short and their indices wild. For `lanes` they are free of races, and have more control flow.
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

SMALL = ["0", "1", "1", "2", "3", "4", "7", "16"]
INDICES = [
    "{e} + {e}", "{e} + {e}", "{e} - {e}", "{v} + {c}", "{v} - {c}", "{e} * {p}", "{v} * n + {v}",
    "{e} / n", "{e} % n", "{e} / {p}", "{e} % {p}", "{e} & 7", "{e} & -4", "{e} >> 1", "{e} << 2",
    "Math.min({e}, {e})", "Math.max({e}, {e})", "Math.max(0, Math.min({e}, n - 1))",
    "{t} ? {e} : {e}", "readB({v}) & 15", "n - 1 - {v}", "{p} * {v} + {c}", "{v} ^ m",
]  # fmt: skip
WILD = [
    "{e} * {e}", "{e} >>> 1", "{e} & {e}", "{e} | 1", "{e} ^ {e}", "~{e}", "Math.abs({e})",
    "{e} << m", "{e} >> m", "{e} / {e}", "{e} % {e}", "(byte) {e}", "(char) {e}",
    "Math.floorMod({e}, n)", "{e} + 2147483640", "{e} * 1103515245", "(int) ((long) {e} * m >> 1)",
    "readB({v})", "Integer.remainderUnsigned({e}, n)", "{v} - {v} / n * n", "2 * {v} * x + {v}",
    "{v} | {v}",
]  # fmt: skip
VALUES = [
    "sum * 31 + readA({e})", "sum * 31 + readA({e})", "sum ^ {e}", "sum + readA({v}) * readB({v})",
    "(int) (sum * 0.37f + {e})", "sum / (readB({v}) | 1 | 64)",
    "(int) (sum * 3L >> 1) + (short) {e}", "(int) Math.sqrt(Math.abs((double) sum)) + {v}",
    "sum + 1",
]  # fmt: skip
LOOPS = [
    "{i} = {s}; {i} < {l}; {i}++", "{i} = {s}; {i} < {l}; {i}++", "{i} = {s}; {i} <= {l}; {i}++",
    "{i} = {s}; {i} < {l}; {i} += {p}", "{i} = {s}; {i} < {l}; {i} += m",
    "{i} = {l}; {i} >= {s}; {i}--", "{i} = {l}; {i} > {s}; {i} -= {p}", "{i} = 0; {i} != m; {i}++",
    "{i} = {l}; {i} > 0; {i} >>= 1", "{i} = {l}; {i} > 1; {i} /= 3", "{i} = 1; {i} < {l}; {i} *= 2",
    "{i} = {s}; {i} < {l} && {t}; {i}++", "{i} = 1; {i} < n; {i} *= 2",
    "{i} = {l} - 3; {i} <= {l}; {i} += {p}",
]  # fmt: skip
TARGETS = ["x", "y * width + x", "y * n + x", "x * m + y", "n - x", "2 * x", "x / n * n + x % n"]


class Body:
    """One kernel's statements."""

    def __init__(self, seed: int, lanes: bool) -> None:
        self.random = random.Random(seed)
        self.lanes = lanes
        self.names = 0
        self.target = "y * width + x" if lanes else self.random.choice(TARGETS)

    def fill(self, template: str, scope: list[str], depth: int) -> str:
        """Replaces each hole in the template with something new."""
        holes: dict[str, Callable[[], str]] = {
            "{e}": lambda: self.index(scope, depth - 1),
            "{t}": lambda: self.test(scope, depth - 1),
            "{v}": lambda: self.random.choice(scope + scope[-1:]),
            "{c}": lambda: self.random.choice(SMALL),
            "{p}": lambda: self.random.choice(["2", "3", "4", "8"]),
            "{s}": lambda: self.random.choice(
                ["0", "0", "1", "-2", "m", "(x & 7)", scope[-1] + " % 5"]
            ),
            "{l}": lambda: self.random.choice(
                ["n", "m", "m", "n - 1", "9", "(x & 15)", "readB(x)"]
            ),
        }
        for hole, make in holes.items():
            while hole in template:
                template = template.replace(hole, make(), 1)
        return template

    def index(self, scope: list[str], depth: int) -> str:
        """An int expression."""
        if depth <= 0 or self.random.random() < 0.25:
            return self.random.choice([*scope, *scope, scope[-1], "n", "m", "width", "1", "5"])
        wild = not self.lanes and self.random.random() < 0.3
        return f"({self.fill(self.random.choice(WILD if wild else INDICES), scope, depth)})"

    def test(self, scope: list[str], depth: int) -> str:
        """A boolean expression."""
        relation = self.random.choice(["<", "<", "<=", ">", ">=", "==", "!="])
        forms = [f"{{v}} {relation} {{e}}", f"{{e}} {relation} {{c}}", f"{{v}} {relation} n - 1"]
        if self.lanes:
            forms += ["(sum & 3) == 0", "readB({v}) > 9", "m > 4"]
        if depth > 0:
            forms += ["{t} && {t}", "{t} || {t}"]
        return f"({self.fill(self.random.choice(forms), scope, depth)})"

    def statement(self, scope: list[str], depth: int, loops: list[str]) -> str:
        """A statement, which may add a variable to the scope."""
        self.names += 1
        name = f"v{self.names}"
        kind = self.random.choice("aav" + "jws" * self.lanes + "iieffd" * (depth > 0))
        if kind == "a":
            value = self.random.choice(VALUES if self.lanes else VALUES[:1])
            return self.fill(f"sum = {value};", scope, 3)
        if kind == "v":
            value = self.index(scope, 2)
            scope.append(name)
            return f"int {name} = {value};"
        if kind == "w":
            return f"write({self.target}, sum);"
        if kind == "s":
            cases = "case 0: sum++; case 2: sum *= 3; break; case 1: case 5: sum -= {v}; break;"
            return self.fill(f"switch ({{e}} & 7) {{ {cases} default: sum ^= 9; }}", scope, 1)
        if kind == "j":
            jumps = ["return", *(f"{j} {label}" for j in ("break", "continue") for label in loops)]
            return f"if {self.test(scope, 1)} {self.random.choice(jumps)};"
        if kind in "ie":
            arms = [self.block(scope, depth - 1, loops) for _ in range(1 + (kind == "e"))]
            return f"if {self.test(scope, 2)} " + " else ".join(arms)
        inner = self.block([*scope, name], depth - 1, [*loops, f"l{name}"])
        if kind == "d":
            loop = f"int {name} = {{s}}; l{name}: do @ while (++{name} < {{l}});"
        else:
            loop = f"l{name}: for (int {self.random.choice(LOOPS).replace('{i}', name)}) @"
        return self.fill(loop, scope, 1).replace("@", f"{{ tick(); {inner} }}")

    def block(self, scope: list[str], depth: int, loops: list[str]) -> str:
        """Statements in braces. The last reads an array."""
        scope = scope.copy()
        count = self.random.randint(1, 3) if self.lanes else self.random.randint(0, 1)
        lines = [self.statement(scope, depth, loops) for _ in range(count)]
        if not any("readA" in line for line in lines):
            lines.append(self.fill("sum += readA({e});", scope, 2 if self.lanes else 3))
        return "{\n" + "\n".join(lines) + "\n}"

    def text(self) -> str:
        """The whole method."""
        scope = self.random.choice([["x"], ["y", "x"], ["y", "x"], ["x", "(x / n)", "(x % n)"]])
        guard = f"if {self.test(scope, 1)} " if self.random.random() < 0.3 else ""
        end = f"{guard}write({self.target}, sum);" + ("" if self.lanes else " keep(sum);")
        block = self.block(scope, 3, [])
        return f"void body(int x, int y, int width) {{ int sum = 0; {block} {end} }}"


def main() -> None:
    """Writes the file."""
    family, seed, count, path = sys.argv[1:]
    classes = []
    for number in range(int(count)):
        body = Body(int(seed) * 1000003 + number, family == "lanes").text()
        classes.append(f"class K{number} extends IndexKernel {{ {body} }}\n")
        classes.append(f"class M{number} extends IndexModel {{ {body} }}\n")
    Path(path).write_text("".join(classes), encoding="utf-8")


if __name__ == "__main__":
    main()
