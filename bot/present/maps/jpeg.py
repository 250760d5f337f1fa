"""From pixels to a JPEG, for a map that holds people's pictures."""

import io

from PIL import Image


def encode(image: Image.Image) -> bytes:
    """With full colour resolution, or small coloured lettering would smear."""
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=85, subsampling=0)
    return buffer.getvalue()
