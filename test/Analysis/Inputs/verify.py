"""Holds each random kernel's interface against what the JVM did with the kernel.

usage: verify.py CLASSES < LAUNCHES

Arrays are given exactly the elements that a launch touches, and then one too few at either end.
"""

import functools
import itertools
import json
import operator
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

GREATEST = 2**31 - 1
Facts = dict[tuple[str, Any], int]
Extent = tuple[int, int, int]
Expression = int | list[Any]


def divide(a: int, b: int) -> int:
    """Rounds towards zero."""
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def signed(value: int, bits: int = 32) -> int:
    """Extends the low bits."""
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": divide,
    "rem": lambda a, b: a - divide(a, b) * b, "min": min, "max": max, "shl": operator.lshift,
    "shr": operator.rshift, "and": operator.and_, "or": operator.or_, "xor": operator.xor,
    "less": operator.lt, "lessEqual": operator.le, "equal": operator.eq, "signed": signed,
}  # fmt: skip


def compute(expression: Expression, facts: Facts) -> int:
    """Raises ArithmeticError if the expression has no value."""
    if isinstance(expression, int):
        return expression
    name, *operands = expression
    if name == "select":
        return compute(operands[1 if compute(operands[0], facts) else 2], facts)
    if name not in OPERATORS:
        return facts[name, operands[0]]
    value = functools.reduce(OPERATORS[name], [compute(o, facts) for o in operands])
    if signed(value, 64) != value:
        raise OverflowError
    return value


def evaluate(expression: Expression, facts: Facts, otherwise: int = 0) -> int:
    """The expression's value, if it has one."""
    try:
        return compute(expression, facts)
    except ArithmeticError:
        return otherwise


@functools.cache
def interface(number: int) -> dict[str, Any]:
    """Compiles a kernel."""
    command = ["jvm2spirv", "-cp", sys.argv[1], f"K{number}", "--emit=interface", "-o", "-"]
    return dict(json.loads(subprocess.check_output(command)))


def placements(extent: Extent) -> Iterator[tuple[int, int, bool]]:
    """Bases and lengths for an array, and whether every access is then in bounds."""
    least, greatest, count = extent
    span = greatest - least + 1
    if count == 0:
        yield 0, 100, True
    elif span > GREATEST - 2000:
        # Such indices may lie close together round the ends of int, so nothing is known.
        yield 0, GREATEST, least >= 0 and greatest < GREATEST
    else:
        yield signed(-least), span, True
        yield signed(1000 - least), span + 2000, True
        yield signed(-least - 1), GREATEST, False
        yield signed(1000 - least), span + 999, False


def check_footprint(
    footprint: dict[str, Any], facts: Facts, extent: Extent, base: int, length: int
) -> bool:
    """Returns whether the footprint is overwritten."""
    least, greatest, count = extent
    begin = max(evaluate(footprint["begin"], facts), 0)
    end = min(evaluate(footprint["end"], facts, length), length)
    assert count == 0 or begin <= signed(base + least) <= signed(base + greatest) < end, "footprint"
    claimed = footprint.get("overwritten") and evaluate(footprint.get("provided", 1), facts)
    assert not claimed or count >= end - begin, "overwritten"
    return bool(claimed)


def check_launch(launch: list[Any], seen: Counter[str]) -> None:
    """Tries one launch with each placement of its arrays."""
    number, n, m, width, height, first, last, passed, *extents = launch
    described = interface(number)
    entry = described["entries"][0]
    names = {argument.get("path"): argument["name"] for argument in described["arguments"]}
    facts: Facts = {}
    for leaf, values in (
        ("globalSize", (width, height, 1)),
        ("first", (first, 0, 0)),
        ("last", (last, height - 1, 0)),
    ):
        facts.update({(leaf, dimension): value for dimension, value in enumerate(values)})
    for placed in itertools.product(*map(placements, extents)):
        scalars = {"n": n, "m": m, "kept.length": 1}
        for array, (base, length, _) in zip(("a", "b", "out"), placed, strict=True):
            scalars.update({f"base{array.capitalize()}": base, f"{array}.length": length})
        facts.update({("argument", names.get(path)): value for path, value in scalars.items()})
        safe = passed and all(inside for _, _, inside in placed)
        if not evaluate(entry.get("when", 1), facts):
            continue
        assert safe or entry.get("canFail"), f"unchecked with {scalars}"
        seen["unchecked"] += not entry.get("canFail")
        for array, extent, (base, length, _) in zip(
            ("a", "b", "out"), extents, placed, strict=True
        ):
            for footprint in entry.get("footprints", []) if safe else []:
                if footprint["argument"] == names.get(array):
                    seen["footprints"] += 1
                    seen["overwritten"] += check_footprint(footprint, facts, extent, base, length)


def main() -> None:
    """Prints how often each claim was tried."""
    seen: Counter[str] = Counter()
    for line in sys.stdin:
        try:
            check_launch(json.loads(line), seen)
        except AssertionError as error:
            seen["wrong"] += 1
            print(f"{error}: {line}", end="")
    for claim in ("unchecked", "footprints", "overwritten", "wrong"):
        print(claim, seen[claim])


if __name__ == "__main__":
    main()
