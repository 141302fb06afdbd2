"""Opens the images of a level. Loading a level never comes here."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from abut.levels._limits import MAX_IMAGE_PIXELS

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "TGA")
_TOO_LARGE = f"is too large: the limit is {MAX_IMAGE_PIXELS:,} pixels"


class ImageError(Exception):
    """An image cannot be used. The message names it and the cause."""


@contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    """An image whose size is checked, and whose pixels are yet to be decoded."""
    try:
        if not path.is_file():  # a pipe might never end
            raise ImageError(f"the image {path} is missing")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(path, formats=_FORMATS)
        with image:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise ImageError(f"the image {path} {_TOO_LARGE}")
            yield image
    except Image.DecompressionBombError:
        raise ImageError(f"the image {path} {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise ImageError(f"the image {path} is not one of {', '.join(_FORMATS)}") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:  # as Pillow's decoders raise
        raise ImageError(f"the image {path} cannot be read ({error})") from None
