"""Arrays and frames from rasterio's and xarray's objects, without importing either package."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway._gridway import Frame

_DEGREE_AXES = {("lat", "lon"), ("latitude", "longitude")}
# As a `crs`, this is one that is not known, so its coordinates may be degrees.
_UNKNOWN = ""


class NoWorldError(ValueError, AttributeError):
    """This grid has no `world`. As an AttributeError, it lets `hasattr` ask."""


def unwrap(value: Any) -> tuple[NDArray[Any], Frame | None]:
    """A plain array, or a masked one if some cells have no data, and where it lies."""
    frame = None
    if hasattr(value, "read") and hasattr(value, "transform"):
        array, frame = _read_dataset(value)
    elif hasattr(value, "dims") and hasattr(value, "attrs"):
        array, frame = np.asarray(labelled_values(value)), _frame_of_axes(value)
    else:
        array = np.asanyarray(value)
        if np.ma.isMaskedArray(array) and array.ndim == 3 and len(array) == 1:
            array = array[0]  # This is what rasterio's `read(masked=True)` gives.
    return (array if np.ma.is_masked(array) else np.asarray(array)), frame


def _read_dataset(dataset: Any) -> tuple[NDArray[Any], Frame | None]:
    if dataset.count != 1:
        raise ValueError(
            f"this raster has {dataset.count} bands; pass one, as dataset.read(1, masked=True)"
        )
    band = _unpacked(dataset.read(1, masked=True), dataset.scales[0], dataset.offsets[0])
    if dataset.transform.is_identity and not dataset.crs:
        return band, None
    return band, Frame.from_transform(band.shape, dataset.transform, crs=dataset.crs or _UNKNOWN)


def labelled_values(array: Any) -> Any:
    """An xarray array's values, with NaN for no data. If they are in chunks, they stay so."""
    values, attrs = array.data, array.attrs
    if values.ndim == 3 and values.shape[0] == 1:
        values = values[0]
    # xarray leaves these among the attributes only if it has not applied them.
    for name in "_FillValue", "missing_value", "nodata":
        if attrs.get(name) is not None:
            values = np.where(values == attrs[name], np.float32("nan"), values)
    return _unpacked(values, attrs.get("scale_factor", 1), attrs.get("add_offset", 0))


def _unpacked(values: Any, scale: float, offset: float) -> Any:
    return values if (scale, offset) == (1, 0) else values.astype(float) * scale + offset


def _frame_of_axes(array: Any) -> Frame | None:
    """The frame whose cells' centres are the array's coordinates, if those are evenly spaced."""
    names = array.dims[-2:]
    if names not in {("y", "x"), *_DEGREE_AXES} or not all(name in array.coords for name in names):
        return None
    edges = []
    for name in names:
        centres = np.asarray(array[name], float)
        step = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
        if step == 0 or not np.allclose(np.diff(centres), step, rtol=1e-2, atol=0):
            return None
        edges.append((step, centres[0] - step / 2))
    (row_step, top), (col_step, left) = edges
    # The CF conventions, which rioxarray follows, keep the system on a coordinate of its own.
    texts = (each.attrs["crs_wkt"] for each in array.coords.values() if "crs_wkt" in each.attrs)
    return Frame.from_transform(
        array.shape[-2:],
        (col_step, 0, left, 0, row_step, top),
        crs=next(texts, array.attrs.get("crs") or _UNKNOWN),
        degrees=True if names in _DEGREE_AXES else None,
    )


def coefficients(transform: Any) -> Any:
    """An `Affine`'s six numbers. Anything else is left as it is."""
    return [getattr(transform, name) for name in "abcdef"] if hasattr(transform, "f") else transform


def describe_crs(crs: Any) -> tuple[int | None, str | None]:
    """Its EPSG code and its well-known text, as far as it gives them."""
    if hasattr(crs, "to_wkt"):
        return crs.to_epsg(), crs.to_wkt() or None
    text = str(crs).strip()
    if code := re.fullmatch(r"(?:EPSG:)?(\d{1,9})", text, re.IGNORECASE):
        return int(code[1]), None
    if text != _UNKNOWN and not re.fullmatch(r"\w+\[.*\]", text, re.DOTALL):
        raise ValueError(f"crs must be a CRS object, an EPSG code or well-known text, not {crs!r}")
    return None, text or None
