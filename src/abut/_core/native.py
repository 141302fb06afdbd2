"""What C does in one instruction. `native.pxd` holds the compiled twins."""

from math import floor
from math import trunc as truncate
from math import trunc as truncate_small
from threading import get_ident as thread_id

__all__ = ["floor", "thread_id", "truncate", "truncate_small"]
