//! Coordinate systems, as far as lengths on the ground depend on them.

/// A map's coordinate system. Only `kind` affects paths. The rest is kept for files that are written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crs {
    /// What the coordinates measure.
    pub kind: CrsKind,
    /// The EPSG code.
    pub epsg: Option<u32>,
    /// The well-known text, as in a .prj file.
    pub wkt: Option<String>,
    /// A GeoTIFF's own description.
    pub geo_keys: Option<GeoKeys>,
}

/// What a frame's coordinates measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CrsKind {
    /// Lengths on the ground, in any unit.
    #[default]
    Lengths,
    /// Degrees of longitude and latitude.
    Degrees,
    /// The file does not say, but its numbers look like longitude and latitude.
    MaybeDegrees,
    /// Web Mercator's metres, which are too long everywhere but at the equator.
    WebMercator,
}

/// The three tags in which a GeoTIFF describes its coordinate system.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GeoKeys {
    /// `GeoKeyDirectoryTag`.
    pub directory: Vec<u16>,
    /// `GeoDoubleParamsTag`.
    pub doubles: Vec<f64>,
    /// `GeoAsciiParamsTag`.
    pub ascii: String,
}

/// The WGS 84 ellipsoid: its radius at the equator in metres, and its flattening.
const RADIUS: f64 = 6_378_137.0;
const FLATTENING: f64 = 1.0 / 298.257_223_563;

impl CrsKind {
    /// As numbered in files and pickles.
    pub(crate) const STORED: [Self; 4] =
        [Self::Lengths, Self::Degrees, Self::MaybeDegrees, Self::WebMercator];

    /// This kind, unless the EPSG code is Web Mercator's or one of its older aliases.
    pub(super) fn with_epsg(self, epsg: Option<u32>) -> Self {
        if matches!(epsg, Some(3857 | 3785 | 900_913 | 102_100 | 102_113)) {
            Self::WebMercator
        } else {
            self
        }
    }

    /// The metres on the ground that one unit of y and one of x cover at some y, in degrees or in
    /// Web Mercator. `None` past a pole.
    pub(super) fn metres_per_unit(self, y: f64) -> Option<[f64; 2]> {
        /// Cells whose centres are on a pole still get a width, so that steps have a slope.
        const LEAST_COSINE: f64 = 1e-9;
        let latitude = match self {
            Self::WebMercator => libm::atan(libm::sinh(y / RADIUS)),
            _ => (y.abs() <= 90.0 + 1e-6).then(|| y.to_radians())?,
        };
        let (sine, cosine) = (libm::sin(latitude), libm::cos(latitude).max(LEAST_COSINE));
        // The radii of curvature along the meridian and across it.
        let eccentricity_squared = FLATTENING * (2.0 - FLATTENING);
        let squash = 1.0 - eccentricity_squared * sine * sine;
        let across = RADIUS / squash.sqrt();
        let along = across * (1.0 - eccentricity_squared) / squash;
        Some(match self {
            Self::WebMercator => [along, across].map(|radius| radius * cosine / RADIUS),
            _ => [along, across * cosine].map(f64::to_radians),
        })
    }
}
