"""Assembles the lines of a test that start with `|` into FOLDER/Code.class.

    assemble.py TEST FOLDER
    assemble.py --unused TEST...     prints the opcodes that none of the tests has

Statements end at a `;` that stands before a space, or at the end of the line.

    field [static] NAME... DESCRIPTOR      method [static] NAME DESCRIPTOR
    catch FROM TO HANDLER CLASS            LABEL:
    OPCODE OPERAND...

A member is `[CLASS.]NAME [DESCRIPTOR]`, a constant `7`, `7L`, `7F`, `7D` or `handle`, and a
switch's operands are `DEFAULT KEY=LABEL...`. Nothing is verified, so a test can be corrupt.
"""

import re
import struct
import sys
from dataclasses import dataclass, field
from pathlib import Path

TABLE = Path(__file__).parents[3] / "include/jvm2spirv/ClassFile/Opcodes.def"
ROW = r"^(?:OPCODE|VARIANT)\((\w+), (0x\w+), (\w+)"
OPCODES = {
    name.lower(): (int(value, 16), layout)
    for name, value, layout in re.findall(ROW, TABLE.read_text(), re.MULTILINE)
}
ARRAY_TYPES = ["boolean", "char", "float", "double", "byte", "short", "int", "long"]


def pack(layout: str, *values: float) -> bytes:
    return struct.pack(">" + layout, *values)


@dataclass
class Pool:
    data: bytes = b""
    count: int = 1
    known: dict[bytes, int] = field(default_factory=dict)

    def add(self, tag: int, body: bytes) -> int:
        entry = bytes([tag]) + body
        if entry not in self.known:
            self.known[entry] = self.count
            self.data += entry
            self.count += 2 if tag in (5, 6) else 1
        return self.known[entry]

    def text(self, value: str) -> int:
        return self.add(1, pack("H", len(value)) + value.encode())

    def type(self, name: str) -> int:
        return self.add(7, pack("H", self.text(name)))

    def signature(self, name: str, descriptor: str) -> int:
        return self.add(12, pack("HH", self.text(name), self.text(descriptor)))

    def member(self, tag: int, path: str, descriptor: str) -> int:
        owner, _, name = path.rpartition(".")
        owner_index = self.type(owner or "Code")
        return self.add(tag, pack("HH", owner_index, self.signature(name, descriptor)))

    def handle(self) -> int:
        return self.add(15, pack("BH", 6, self.member(10, "link", "()Ljava/lang/Object;")))

    def constant(self, word: str) -> int:
        if word == "handle":
            return self.handle()
        if word[-1] in "FD":
            tag, layout = (4, "f") if word[-1] == "F" else (6, "d")
            return self.add(tag, pack(layout, float(word[:-1])))
        tag, layout = (5, "q") if word[-1] == "L" else (3, "i")
        return self.add(tag, pack(layout, int(word.rstrip("L"))))


@dataclass
class Member:
    flags: int
    name: str
    descriptor: str
    statements: list[list[str]] = field(default_factory=list)


class Assembler:
    def __init__(self, statements: list[list[str]]) -> None:
        self.pool = Pool()
        self.fields: dict[str, Member] = {}
        self.methods: list[Member] = []
        self.labels: dict[str, int] = {}
        for words in statements:
            flags = 9 if words[1:2] == ["static"] else 1
            names = words[1 + (flags == 9) : -1]
            if words[0] == "field":
                self.fields |= {name: Member(flags, name, words[-1]) for name in names}
            elif words[0] == "method":
                self.methods.append(Member(flags, names[0], words[-1]))
            else:
                self.methods[-1].statements.append(words)

    def reference(self, opcode: str, words: list[str]) -> int:
        if opcode.startswith("ldc"):
            return self.pool.constant(words[0])
        if opcode == "invokedynamic":
            return self.pool.add(18, pack("HH", 0, self.pool.signature(*words)))
        if opcode.startswith("invoke"):
            return self.pool.member(11 if opcode == "invokeinterface" else 10, *words)
        if opcode[:3] in ("get", "put"):
            descriptor = words[1] if words[1:] else self.fields[words[0]].descriptor
            return self.pool.member(9, words[0], descriptor)
        return self.pool.type(words[0])

    def instruction(self, offset: int, opcode: str, *operands: str) -> bytes:
        def jump(label: str) -> int:
            return self.labels.get(label, offset) - offset

        value, layout = OPCODES[opcode]
        words = list(operands)
        if layout in ("Table", "Lookup"):
            cases = [(int(key), jump(to)) for key, to in (word.split("=") for word in words[1:])]
            table = [cases[0][0], cases[-1][0], *(to for _, to in cases)]
            pairs = [len(cases), *(number for case in cases for number in case)]
            numbers = [jump(words[0]), *(table if layout == "Table" else pairs)]
            body = bytes(3 - offset % 4) + pack(f"{len(numbers)}i", *numbers)
        elif layout == "Wide":
            body = pack("BH" + "h" * len(words[2:]), OPCODES[words[0]][0], *map(int, words[1:]))
        elif layout in ("Branch", "FarBranch"):
            body = pack("h" if layout == "Branch" else "i", jump(words[0]))
        elif layout == "ArrayType":
            body = pack("B", 4 + ARRAY_TYPES.index(words[0]))
        elif layout == "Dimensions":
            body = pack("HB", self.pool.type(words[0]), int(words[1]))
        elif layout == "PoolPadded":
            body = pack("HBx", self.reference(opcode, words), opcode == "invokeinterface")
        elif layout in ("Pool", "PoolByte"):
            body = pack("H" if layout == "Pool" else "B", self.reference(opcode, words))
        else:
            formats = {"None": "", "Byte": "b", "Short": "h", "Local": "B", "Increment": "Bb"}
            body = pack(formats[layout], *map(int, words))
        return bytes([value]) + body

    def attribute(self, name: str, body: bytes) -> bytes:
        return pack("HI", self.pool.text(name), len(body)) + body

    def code(self, method: Member) -> bytes:
        # The first round finds the labels.
        for _ in range(2):
            code, handlers = b"", b""
            for words in method.statements:
                if words[0].endswith(":"):
                    self.labels[words[0][:-1]] = len(code)
                elif words[0] == "catch":
                    places = [self.labels.get(label, 0) for label in words[1:4]]
                    handlers += pack("4H", *places, self.pool.type(words[4]))
                else:
                    code += self.instruction(len(code), *words)
        body = pack("HHI", 8, 400, len(code)) + code + pack("H", len(handlers) // 8) + handlers
        return self.attribute("Code", body + pack("H", 0))

    def members(self, members: list[Member]) -> bytes:
        data = pack("H", len(members))
        for member in members:
            names = self.pool.text(member.name), self.pool.text(member.descriptor)
            data += pack("4H", member.flags, *names, bool(member.statements))
            data += self.code(member) if member.statements else b""
        return data

    def class_file(self) -> bytes:
        body = pack("4H", 0x21, self.pool.type("Code"), self.pool.type("java/lang/Object"), 0)
        body += self.members(list(self.fields.values())) + self.members(self.methods)
        bootstraps = pack("3H", 1, self.pool.handle(), 0)
        body += pack("H", 1) + self.attribute("BootstrapMethods", bootstraps)
        return pack("I3H", 0xCAFEBABE, 0, 52, self.pool.count) + self.pool.data + body


def read_statements(test: str) -> list[list[str]]:
    lines = [line[1:] for line in Path(test).read_text().splitlines() if line.startswith("|")]
    return [part.split() for line in lines for part in line.split("; ") if part.strip()]


def main(first: str, *others: str) -> None:
    if first == "--unused":
        used = {words[0] for test in others for words in read_statements(test)}
        print("unused:", *(name for name in OPCODES if name not in used))
    else:
        folder = Path(others[0])
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "Code.class").write_bytes(Assembler(read_statements(first)).class_file())


if __name__ == "__main__":
    main(*sys.argv[1:])
