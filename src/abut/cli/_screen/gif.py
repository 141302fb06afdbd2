"""Writes a GIF frame by frame. Pillow's `save` would keep every frame in memory."""

from __future__ import annotations

from collections.abc import Iterable
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 63  # the palette's last entry, which lets the frame before show through
_KEEP_FRAME = 1  # the disposal method
_END = b";"


def write_gif(file: BinaryIO, frames: Iterable[tuple[Image.Image, int]]) -> None:
    """Each frame is an RGB image and its milliseconds. The GIF loops."""
    shown = None
    for image, milliseconds in frames:
        indexed = image.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)
        palette = bytes(indexed.getpalette() or ())
        indexed.putpalette(palette.ljust(3 * (_UNCHANGED + 1), b"\0"))
        before, shown = shown, indexed.convert("RGB")
        if before is None:
            header, _ = GifImagePlugin.getheader(indexed.copy(), info={"loop": 0})
            file.writelines(header)
        else:  # long runs of one index compress far better
            indexed.paste(_UNCHANGED, mask=_same_pixels(before, shown))
        options = {"duration": milliseconds, "transparency": _UNCHANGED, "disposal": _KEEP_FRAME}
        file.writelines(
            GifImagePlugin.getdata(indexed, (0, 0), include_color_table=True, **options)
        )
    file.write(_END)


def _same_pixels(a: Image.Image, b: Image.Image) -> Image.Image:
    red, green, blue = ImageChops.difference(a, b).split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue)).point([255] + [0] * 255)
