"""make_jars.py CLASS-FILE FOLDER: packs the class into jars of every kind, good and bad."""

import io
import sys
import zipfile
from pathlib import Path
from unittest import mock

MANIFEST = "META-INF/MANIFEST.MF"
NOT_A_CLASS = b"not a class"


def pack(entries: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED, note: bytes = b"") -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as jar:
        jar.comment = note
        for name, content in entries.items():
            jar.writestr(name, content)
    return data.getvalue()


def pack_zip64(entries: dict[str, bytes]) -> bytes:
    """With every size and offset in its 64-bit form, as in a jar of over 4 GiB."""
    with mock.patch.object(zipfile, "ZIP64_LIMIT", 0):
        return pack(entries)


def claim_size(jar: bytes, size: int) -> bytes:
    """Changes the unpacked size that the directory gives for the last entry."""
    at = jar.rindex(b"PK\1\2") + 24
    return jar[:at] + size.to_bytes(4, "little") + jar[at + 4 :]


def good_jars(name: str, code: bytes) -> dict[str, bytes]:
    plain = pack({name: code})
    versions = {
        MANIFEST: b"Manifest-Version: 1.0\r\nMulti-Release: true\r\n\r\n",
        name: NOT_A_CLASS,
        f"META-INF/versions/9/{name}": NOT_A_CLASS,
        f"META-INF/versions/17/{name}": code,
        f"META-INF/versions/99/{name}": NOT_A_CLASS,
    }
    return {
        "plain": plain,
        "stored": pack({name: code}, zipfile.ZIP_STORED),
        "commented": pack({name: code}, note=b"PK\5\6" + bytes(range(1, 40))),
        "scripted": b"#!/bin/sh\nexit 1\n" + plain,
        "zip64": pack_zip64({"first": b"1", name: code}),
        "multi-release": pack(versions),
        "single-release": pack({name: code, f"META-INF/versions/17/{name}": NOT_A_CLASS}),
        "fat-classes": pack({f"BOOT-INF/classes/{name}": code}),
        "fat-stored": pack({"BOOT-INF/lib/a.jar": plain}, zipfile.ZIP_STORED),
        "fat-deflated": pack({"WEB-INF/lib/a.jar": plain}),
        "referring": pack({MANIFEST: b"Class-Path: referring.jar gone.jar pl%61\n in.jar\n"}),
    }


def bad_jars(name: str, code: bytes) -> dict[str, bytes]:
    plain, stored = pack({name: code}), pack({name: code}, zipfile.ZIP_STORED)
    return {
        "truncated": plain[:-30],
        "flipped": stored.replace(b"\xca\xfe", b"\xca\xff"),
        "bzip2": pack({name: code}, zipfile.ZIP_BZIP2),
        "bomb": pack({name: bytes(17 << 20)}),
        "lying": claim_size(pack({name: bytes(1 << 20)}), 100),
        "fat-bomb": claim_size(pack({"BOOT-INF/lib/a.jar": plain}), 2 << 30),
    }


def main() -> None:
    source, folder = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    code = source.read_bytes()
    for kind, jar in (good_jars(source.name, code) | bad_jars(source.name, code)).items():
        (folder / f"{kind}.jar").write_bytes(jar)


if __name__ == "__main__":
    main()
