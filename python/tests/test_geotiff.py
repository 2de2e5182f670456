"""GeoTIFFs that rasterio writes read as rasterio reads them."""

import itertools
import pathlib

import numpy as np
import pytest
import rasterio
from rasterio.enums import ColorInterp, Resampling

import gridway

TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64"]
TYPES += ["float32", "float64"]
COMPRESSIONS = ["none", "packbits", "lzw", "deflate", "zstd"]
MASKS = ["none", "no-data", "inner", "outer", "alpha", "auxiliary", "sparse"]
PLACE = {"crs": "EPSG:32632", "transform": rasterio.Affine(30, 0, 500_000, 0, -30, 5_000_000)}


def write(file, values, **options):
    """Opens a raster whose first band holds the values. Closing it finishes the file."""
    rows, cols = values.shape
    options = {"count": 1, "driver": "GTiff", **PLACE, **options}
    raster = rasterio.open(file, "w", height=rows, width=cols, dtype=values.dtype, **options)
    raster.write(values, 1)
    return raster


def write_auxiliary(file, xml):
    pathlib.Path(f"{file}.aux.xml").write_text(f"<PAMDataset>{xml}</PAMDataset>")


def assert_read_as_by_rasterio(file):
    with rasterio.open(file) as raster:
        band = raster.read(1, masked=True).astype(float) * raster.scales[0] + raster.offsets[0]
        expected = np.nan_to_num(band.filled(np.inf), nan=np.inf, posinf=np.inf)
        if raster.colorinterp[-1] == ColorInterp.alpha:
            # rasterio applies only an alpha band of 8 or 16 bits by itself.
            expected[raster.read(2) == 0] = np.inf
        centre = raster.xy(1, 2)
    grid = gridway.load(file, wall=-1)
    np.testing.assert_array_equal(grid.to_costs(), expected)
    assert grid.frame.to_world((1, 2))[0] == pytest.approx(centre, abs=1e-6)
    return expected


def random_values(rng, shape, dtype):
    """Patches, which compress into long runs, with some noise over the type's whole range."""
    most = 1e6 if np.dtype(dtype).kind == "f" else min(np.iinfo(dtype).max, 2**53) - 1
    side = rng.choice([1, 7, 40])
    patches = rng.integers(1, 5, shape).repeat(side, 0).repeat(side, 1)[: shape[0], : shape[1]]
    is_noise = rng.random(shape) < rng.choice([0, 0.02, 0.5])
    return np.where(is_noise, rng.uniform(1, most, shape), patches).astype(dtype)


def random_layout(rng, dtype, compress):
    layout = {"compress": compress, "endianness": rng.choice(["little", "big"])}
    layout |= {"bigtiff": rng.choice(["yes", "no"]), "interleave": rng.choice(["pixel", "band"])}
    if compress in ("lzw", "deflate", "zstd"):
        layout["predictor"] = rng.choice([1, 2, 3] if dtype.startswith("float") else [1, 2])
    if rng.random() < 0.3:
        return layout | {"blockysize": rng.choice([1, 5, 64, 1000])}
    width, height = rng.choice([16, 48, 128, 256], 2)
    return layout | {"tiled": True, "blockxsize": width, "blockysize": height}


MATRIX = list(itertools.product(TYPES, COMPRESSIONS, MASKS))


@pytest.mark.parametrize(("dtype", "compress", "mask"), MATRIX)
def test_every_type_compression_and_mask(dtype, compress, mask, tmp_path):
    rng = np.random.default_rng(MATRIX.index((dtype, compress, mask)))
    file, shape = tmp_path / "a.tif", tuple(rng.integers(20, 150, 2))
    values, options = random_values(rng, shape, dtype), random_layout(rng, dtype, compress)
    missing = rng.random(shape) < 0.1
    markers = [np.nan, -9999.9, np.finfo(dtype).max] if dtype.startswith("float") else [0, 127]
    marker = rng.choice(markers)
    if mask == "sparse":
        missing[:, :128] = True
        missing[-1, -1] = False
    if mask in ("no-data", "auxiliary", "sparse"):
        values[missing] = marker
    if mask in ("no-data", "sparse"):
        options |= {"nodata": marker, "sparse_ok": mask == "sparse"}
    if mask == "alpha":
        options |= {"count": 2, "alpha": "yes"}
    environment = rasterio.Env(GDAL_TIFF_INTERNAL_MASK=mask == "inner")
    with environment, write(file, values, **options) as raster:
        if mask == "alpha":
            raster.write(np.where(missing, 0, 100).astype(dtype), 2)
        if mask in ("inner", "outer"):
            raster.write_mask(~missing)
        if rng.random() < 0.3 and mask != "auxiliary" and marker != markers[-1]:
            raster.scales, raster.offsets = [0.01] * raster.count, [10] * raster.count
        if rng.random() < 0.3:
            raster.build_overviews([2], Resampling.nearest)
    if mask == "auxiliary":
        no_data = f"<NoDataValue>{float(marker)!r}</NoDataValue>"
        write_auxiliary(file, f'<PAMRasterBand band="1">{no_data}</PAMRasterBand>')
    expected = assert_read_as_by_rasterio(file)
    assert np.isinf(expected[missing]).all() == (mask != "none")


@pytest.mark.parametrize("seed", range(30))
def test_lzw_tiles_of_128_cells(seed, tmp_path):
    values = random_values(np.random.default_rng(seed), (127, 130), "uint8")
    options = {"compress": "lzw", "tiled": True, "blockxsize": 128, "blockysize": 128}
    write(tmp_path / "a.tif", values, **options).close()
    assert_read_as_by_rasterio(tmp_path / "a.tif")


@pytest.mark.parametrize("bits", [1, 2, 3, 4, 7, 12, 15])
@pytest.mark.parametrize("compress", COMPRESSIONS)
def test_packed_bits(bits, compress, tmp_path):
    rng, dtype = np.random.default_rng(bits), "uint8" if bits < 8 else "uint16"
    options = random_layout(rng, dtype, compress) | {"nbits": bits, "predictor": 1}
    write(tmp_path / "a.tif", rng.integers(0, 2**bits, (37, 51), dtype), **options).close()
    assert_read_as_by_rasterio(tmp_path / "a.tif")


@pytest.mark.parametrize(
    ("dtype", "options"),
    [
        ("uint8", {"photometric": "miniswhite"}),
        ("uint8", {"photometric": "palette"}),
        ("uint8", {"sparse_ok": True, "blockysize": 1}),
        ("uint8", {"driver": "COG", "nodata": 0}),
        ("float32", {"nbits": 16, "nodata": 9}),
        ("float32", {"profile": "baseline", "nodata": 9}),
    ],
)
def test_other_layouts(dtype, options, tmp_path):
    values = np.array([[0, 0, 0], [1, 9, 200], [0, 2, 1]], dtype)
    with write(tmp_path / "a.tif", values, **options) as raster:
        if options.get("photometric") == "palette":
            raster.write_colormap(1, {1: (255, 0, 0), 9: (0, 0, 255)})
    assert_read_as_by_rasterio(tmp_path / "a.tif")


def test_the_auxiliary_file_overrides_the_tags(tmp_path):
    file = tmp_path / "a.tif"
    write(file, np.array([[1, 2, 3], [4, 5, 6]], "uint8"), nodata=1).close()
    band = "<NoDataValue>2.0E+00</NoDataValue><Offset>1</Offset><Scale>0.5</Scale>"
    place = "<GeoTransform>10, 2, 0, 20, 0, -2</GeoTransform>"
    write_auxiliary(file, f'{place}<PAMRasterBand band="1">{band}</PAMRasterBand>')
    assert assert_read_as_by_rasterio(file)[0].tolist() == [1.5, np.inf, 2.5]


def test_a_cell_that_any_source_marks_has_no_data(tmp_path):
    with write(tmp_path / "a.tif", np.array([[1, 2, 3]], "uint8"), nodata=1) as raster:
        raster.write_mask(np.array([[True, False, True]]))
    assert gridway.load(tmp_path / "a.tif").to_costs().tolist() == [[np.inf, np.inf, 3]]


def test_the_wall_is_a_scaled_value(tmp_path):
    with write(tmp_path / "a.tif", np.array([[3, 10]], "uint8")) as raster:
        raster.scales = [0.1]
    assert gridway.load(tmp_path / "a.tif", wall=0.3).to_costs().tolist() == [[np.inf, 1]]


@pytest.mark.parametrize(
    ("dtype", "options", "cause"),
    [
        ("uint8", {"compress": "jpeg"}, "JPEG compression"),
        ("float32", {"compress": "lerc"}, "LERC compression"),
        ("complex64", {}, "complex numbers"),
        ("uint32", {"nbits": 24}, "24 bits"),
        ("uint8", {"count": 2}, "2 bands"),
    ],
)
def test_other_kinds_are_refused(dtype, options, cause, tmp_path):
    write(tmp_path / "a.tif", np.ones((16, 16), dtype), **options).close()
    with pytest.raises(ValueError, match=cause):
        gridway.load(tmp_path / "a.tif")


def test_a_file_is_never_half_read(tmp_path):
    file, values = tmp_path / "a.tif", random_values(np.random.default_rng(1), (64, 64), "uint16")
    for compress in COMPRESSIONS:
        write(file, values, compress=compress).close()
        file.write_bytes(file.read_bytes()[:-20])
        with pytest.raises(ValueError, match="cannot be decoded"):
            gridway.load(file)

    write(file, values).close()
    write_auxiliary(file, "<PAMRasterBand")
    with pytest.raises(ValueError, match=r"a\.tif\.aux\.xml: .* not valid XML"):
        gridway.load(file)

    write(tmp_path / "pages.tif", values).close()
    write(tmp_path / "pages.tif", values, append_subdataset=True).close()
    assert gridway.load(tmp_path / "pages.tif").shape == (2, *values.shape)
