//! What a coordinate system's text, or the lack of one, says about lengths on the ground.

use gridway::{Crs, CrsKind, Frame};

const WGS_84: u32 = 4326;
const WEB_MERCATOR: u32 = 3857;
/// How EPSG, Esri and older programs name Web Mercator, in [`words`].
const WEB_MERCATOR_NAMES: [&str; 5] = [
    "PSEUDO MERCATOR",
    "WEB MERCATOR",
    "MERCATOR AUXILIARY SPHERE",
    "POPULAR VISUALISATION",
    "GOOGLE MAPS GLOBAL MERCATOR",
];

/// Upper case, with spaces for the marks that programs put between a name's words.
fn words(text: &str) -> String {
    text.to_ascii_uppercase().replace(['_', '-'], " ")
}

pub(super) fn names_web_mercator(text: &str) -> bool {
    let text = words(text);
    WEB_MERCATOR_NAMES.iter().any(|name| text.contains(name))
}

/// The coordinate system in a .prj file's well-known text, or ArcInfo's older `Projection GEOGRAPHIC`.
pub fn from_text(text: &str) -> Crs {
    let (text, upper) = (text.trim(), words(text));
    let has = |keys: &[&str]| keys.iter().any(|key| upper.contains(key));
    let kind = match has(&["PROJCS", "PROJCRS"]) {
        true if names_web_mercator(text) => CrsKind::WebMercator,
        false if has(&["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHIC"]) => CrsKind::Degrees,
        _ => CrsKind::Lengths,
    };
    let epsg = stated_code(text).or_else(|| code_of_name(&upper, kind));
    Crs { kind, epsg, wkt: Some(text.to_owned()).filter(|it| !it.is_empty()), geo_keys: None }
}

/// Well-known text ends with the whole system's code, as in `AUTHORITY["EPSG","32632"]]`.
fn stated_code(text: &str) -> Option<u32> {
    let (_, code) = text.strip_suffix("]]")?.rsplit_once("\"EPSG\",")?;
    code.trim().trim_matches('"').parse().ok()
}

/// Esri's text has no code, but its names for the commonest systems are fixed.
fn code_of_name(upper: &str, kind: CrsKind) -> Option<u32> {
    let name = upper.split('"').nth(1)?;
    let Some(zone) = name.strip_prefix("WGS 1984 UTM ZONE ") else {
        return match kind {
            CrsKind::WebMercator => Some(WEB_MERCATOR),
            _ => (name == "GCS WGS 1984").then_some(WGS_84),
        };
    };
    let north = zone.strip_suffix('N').map(|number| (number, 32600));
    let (number, first) = north.or(zone.strip_suffix('S').map(|number| (number, 32700)))?;
    number.parse().ok().filter(|number| (1..=60).contains(number)).map(|number: u32| first + number)
}

/// A frame whose file names no system, marked if it may be in degrees. Small cells within the
/// globe's range of angles may be degrees, and so may a map that is exactly 360 wide.
pub fn unstated(frame: Frame) -> Frame {
    let is_suspect = frame.upright().is_some_and(|((x, y), (width, height))| {
        let shape = frame.shape();
        let (across, up) = (shape.cols() as f64 * width, shape.rows() as f64 * height);
        let is_on_globe = x >= -183.0 && x + across <= 363.0 && y >= -93.0 && y + up <= 93.0;
        is_on_globe && (x, y) != (0.0, 0.0) && (width < 1.0 || across == 360.0)
    });
    let kind = if is_suspect { CrsKind::MaybeDegrees } else { CrsKind::Lengths };
    frame.with_crs(Crs { kind, ..Crs::default() })
}

/// Whether the file named its system.
pub(crate) fn is_stated(crs: &Crs) -> bool {
    crs.epsg.is_some() || crs.wkt.is_some() || crs.geo_keys.is_some()
}

/// Whether the system's lengths or heights are in some unit other than metres.
pub fn has_other_unit(crs: &Crs) -> bool {
    /// The GeoTIFF keys of the two units, and their code for a metre.
    const UNIT_KEYS: [u16; 2] = [3076, 4099];
    const METRE: u16 = 9001;
    let entries = crs.geo_keys.iter().flat_map(|keys| keys.directory.as_chunks::<4>().0);
    let mut texts = crs.wkt.iter().chain(crs.geo_keys.as_ref().map(|keys| &keys.ascii));
    let names_feet = |text: &String| {
        let text = words(text);
        let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
        words.any(|word| matches!(word, "FOOT" | "FEET" | "FT" | "FTUS"))
    };
    entries.skip(1).any(|entry| UNIT_KEYS.contains(&entry[0]) && entry[3] != METRE)
        || texts.any(names_feet)
}
