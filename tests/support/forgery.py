"""Snapshots with a right checksum, whatever they hold."""

import hashlib
import json
import struct
import zlib

HEADER = struct.Struct("<8sIIQ")


def split(snapshot):
    """The JSON, the columns, and the bytes of each outline."""
    _, _, text_size, columns_size = HEADER.unpack_from(snapshot)
    facts = json.loads(snapshot[HEADER.size : HEADER.size + text_size])
    at = HEADER.size + text_size + columns_size + 4
    columns, outlines = snapshot[HEADER.size + text_size : at - 4], []
    for size, _ in facts["outlines"]:
        outlines.append(snapshot[at : at + size])
        at += size
    return facts, columns, outlines


def sign(facts, columns, outlines, version=1):
    listed = [[len(data), hashlib.sha256(data).hexdigest()] for data in outlines]
    text = json.dumps(facts | {"outlines": listed}, separators=(",", ":")).encode()
    head = HEADER.pack(b"abutsnap", version, len(text), len(columns)) + text + columns
    return b"".join([head, struct.pack("<I", zlib.crc32(head)), *outlines])
