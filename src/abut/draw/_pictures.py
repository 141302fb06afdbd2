"""The pixels of a level's images and tiles, each decoded once, for as long as the level lives."""

from __future__ import annotations

import math
import warnings
from weakref import WeakKeyDictionary

from PIL import Image, ImageChops

from abut.levels._art import Color, Face, ImageFile
from abut.levels._images import ImageError, opened

_images: WeakKeyDictionary[ImageFile, Image.Image | str] = WeakKeyDictionary()
_faces: WeakKeyDictionary[Face, Image.Image | None] = WeakKeyDictionary()


def fault_of(file: ImageFile) -> str | None:
    """Why an image cannot be used. Whoever asks first is trusted to tell the user."""
    if file not in _images:
        try:
            with opened(file.path) as image:
                _images[file] = _cleared(image.convert("RGBA"), file.clear_color)
        except ImageError as error:
            _images[file] = str(error)
    found = _images[file]
    return found if isinstance(found, str) else None


def picture_of(face: Face) -> Image.Image | None:
    """A tile's own pixels. An image that cannot be used gives None, and one warning."""
    if face.image is None:
        return None
    if face not in _faces:
        if face.image not in _images and (fault := fault_of(face.image)):
            warnings.warn(f"{fault}, so it is not drawn", stacklevel=2)
        image = _images[face.image]
        _faces[face] = None if isinstance(image, str) else _cropped(image, face)
    return _faces[face]


def is_opaque(face: Face) -> bool:
    picture = picture_of(face)
    is_whole = picture is not None and (face.source is None or face.source[2:] == picture.size)
    return picture is not None and is_whole and not any(picture.getchannel("A").histogram()[:255])


def _cropped(image: Image.Image, face: Face) -> Image.Image | None:
    if face.source is None or face.source == (0, 0, *image.size):
        return image
    x, y, w, h = face.source
    left, top = math.floor(x), math.floor(y)
    right, bottom = min(math.ceil(x + w), image.width), min(math.ceil(y + h), image.height)
    is_inside = 0 <= left < right and 0 <= top < bottom
    return image.crop((left, top, right, bottom)) if is_inside else None


def _cleared(image: Image.Image, color: Color | None) -> Image.Image:
    """Makes one colour transparent."""
    if color is not None:
        *bands, alpha = image.split()
        red, green, blue = (
            band.point([255 * (level != key) for level in range(256)])
            for band, key in zip(bands, color[:3], strict=True)
        )
        differs = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        image.putalpha(ImageChops.darker(alpha, differs))
    return image
