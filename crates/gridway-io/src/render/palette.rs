//! The colours. Vermilion, green and yellow are from Okabe and Ito's set for colour-blind readers. The
//! path is edged in white, each ramp falls steadily in lightness, and starts and goals differ in
//! shape, so no meaning rests on telling red from green.

pub(super) type Colour = [u8; 3];

pub(super) const GROUND: Colour = [255, 255, 255];
pub(super) const WALL: Colour = [38, 42, 51];
pub(super) const PATH: Colour = [213, 94, 0];
pub(super) const LINK: Colour = [0, 158, 115];
/// The path's shadow in the other layers of a volume.
pub(super) const SHADOW: Colour = [240, 182, 136];
/// The paper round hexes and between panels.
pub(super) const OUTSIDE: Colour = [236, 238, 241];
pub(super) const HEX_OUTLINE: Colour = [150, 155, 165];
pub(super) const SEARCHED: Colour = [240, 228, 66];
pub(super) const UNREACHED: Colour = [226, 226, 226];

/// From cheap (0) to dear (1). It stops short of the darkest blue, which would pass for a wall.
pub(super) fn terrain(share: f64) -> Colour {
    colorous::BLUES.eval_continuous(0.02 + 0.76 * share).into_array()
}

/// From near (0) to far (1), likewise.
pub(super) fn heat(share: f64) -> Colour {
    colorous::VIRIDIS.eval_continuous(1.0 - 0.78 * share).into_array()
}

/// `over` laid on `under`, covering `share` of it.
#[inline]
pub(super) fn blend(under: Colour, over: Colour, share: f32) -> Colour {
    let mix = |under: u8, over: u8| f32::from(under) * (1.0 - share) + f32::from(over) * share;
    [0, 1, 2].map(|channel| (mix(under[channel], over[channel]) + 0.5) as u8)
}

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
