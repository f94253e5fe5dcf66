"""Textures and surfaces, as images and samplers."""

# if alone
from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from common import cl


# end
# if images
class Texture(NamedTuple):
    """A cl.Image with the modes of a `cudaTextureDesc`. The image's format gives the read mode."""

    image: Any
    filter: str = "point"  # Or "linear".
    address: str = "clamp"  # Or "wrap", "mirror" or "border", which is zero.
    normalized: bool = False


_Image = Any  # A cl.Image. For a texture, also a Texture, or a cl.Image and a cl.Sampler.


# if references
class Reference:
    """A `texture<>` or `surface<>` reference."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bound: _Image = None

    def bind(self, image: _Image) -> None:
        """Takes what a texture or surface argument takes."""
        self.bound = image


# end
def _sampler(what: str, context: Any, texture: Texture) -> Any:
    modes = cl.addressing_mode
    filters = {"point": cl.filter_mode.NEAREST, "linear": cl.filter_mode.LINEAR}
    addresses = {
        "clamp": modes.CLAMP_TO_EDGE,
        "wrap": modes.REPEAT,
        "mirror": modes.MIRRORED_REPEAT,
        "border": modes.CLAMP,
    }
    if texture.filter not in filters or texture.address not in addresses:
        raise ValueError(
            f"{what} takes a filter of {list(filters)} and an address of {list(addresses)}"
        )
    # As in CUDA, only normalized coordinates repeat.
    address = texture.address if texture.normalized or texture.address == "border" else "clamp"
    return cl.Sampler(context, texture.normalized, addresses[address], filters[texture.filter])


def _image_format(channel: np.dtype[Any], channels: int) -> Any:
    kind = {"i": "SIGNED_INT", "u": "UNSIGNED_INT"}.get(channel.kind)
    order = getattr(cl.channel_order, "RGBA"[:channels])
    return cl.ImageFormat(
        order, getattr(cl.channel_type, f"{kind}{8 * channel.itemsize}" if kind else "FLOAT")
    )


def _check_image(what: str, image: Any, shape: str, wanted: Any, exact: bool) -> None:
    if not isinstance(image, cl.Image):
        raise TypeError(f"{what} takes a cl.Image, not {type(image).__name__}")
    if image.type != getattr(cl.mem_object_type, shape):
        raise ValueError(
            f"{what} takes an {shape}, not an {cl.mem_object_type.to_string(image.type)}"
        )

    def read_as(format_: Any) -> str:
        name: str = cl.channel_type.to_string(format_.channel_data_type)
        return name[:3] if "SIGNED" in name else "float"

    # OpenCL gives a missing fourth channel the value 1.
    fits = read_as(image.format) == read_as(wanted) and (
        wanted.channel_count < 4 or image.format.channel_count == 4
    )
    if exact:  # A device that has no images of two channels takes four.
        fits = image.format.channel_data_type == wanted.channel_data_type
        fits &= image.format.channel_count in (
            wanted.channel_count,
            4 if wanted.channel_count == 2 else 0,
        )
    if not fits:
        raise ValueError(
            f"{what} takes {'' if exact else 'a format that reads as '}{wanted}, not {image.format}"
        )


# end
