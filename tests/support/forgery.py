"""Snapshots with a right checksum, whatever they hold."""

import hashlib
import json
import struct
import zlib
from array import array

from abut._snapshot.file_format import LAYOUTS, VERSION

HEADER = struct.Struct("<8sIIQ")
COUNTERS = struct.Struct(f"<{3 + len(LAYOUTS[VERSION])}q")


def split(snapshot):
    """The JSON with the counters added, the columns, and the bytes of each outline."""
    _, _, text_size, columns_size = HEADER.unpack_from(snapshot)
    facts = json.loads(snapshot[HEADER.size : HEADER.size + text_size])
    at = HEADER.size + text_size + columns_size + 4
    next_id, phase, listener, *rows = COUNTERS.unpack_from(snapshot, HEADER.size + text_size)
    facts |= {"next_id": next_id, "delivery": [phase, listener], "rows": rows}
    columns, outlines = snapshot[HEADER.size + text_size + COUNTERS.size : at - 4], []
    for size, _ in facts["outlines"]:
        outlines.append(snapshot[at : at + size])
        at += size
    return facts, columns, outlines


def read_tables(snapshot):
    """Each table that has rows, as a dict of arrays. It follows the manual, not abut's reader."""
    facts, columns, _ = split(snapshot)
    tables, at = {}, 0
    for (name, layout), rows in zip(LAYOUTS[VERSION].items(), facts["rows"], strict=True):
        for label, (low, _) in layout.items() if rows else ():
            code = "q" if type(low) is int else "d"
            (count,) = struct.unpack_from("<q", columns, at)
            values = struct.unpack_from(f"<{count}{code}", columns, at + 8)
            tables.setdefault(name, {})[label] = array(code, values + values[-1:] * (rows - count))
            at += 8 + 8 * count
    return tables


def with_tables(snapshot, tables):
    facts, _, outlines = split(snapshot)
    columns = [column for table in tables.values() for column in table.values()]
    packed = [struct.pack(f"<q{len(each)}{each.typecode}", len(each), *each) for each in columns]
    return sign(facts, b"".join(packed), outlines)


def sign(facts, columns, outlines, version=VERSION):
    listed = [[len(data), hashlib.sha256(data).hexdigest()] for data in outlines]
    facts = facts | {"outlines": listed}
    counters = [facts.pop("next_id"), *facts.pop("delivery"), *facts.pop("rows")]
    columns = struct.pack(f"<{len(counters)}q", *counters) + columns
    text = json.dumps(facts, separators=(",", ":")).encode()
    head = HEADER.pack(b"abutsnap", version, len(text), len(columns)) + text + columns
    return b"".join([head, struct.pack("<I", zlib.crc32(head)), *outlines])
