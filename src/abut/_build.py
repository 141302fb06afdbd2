"""Which build is running."""

import warnings

from abut._core import engine

COMPILED: bool = not str(engine.__file__).endswith((".py", ".pyc"))
"""Whether the core is compiled. If not, it gives the same results, far more slowly."""

if not COMPILED:
    warnings.warn(
        "abut is running interpreted, which is far slower. "
        "Install a C compiler and then install abut again.",
        RuntimeWarning,
        stacklevel=2,
    )
