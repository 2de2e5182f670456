//! Files that were written in version 2 of the .gwi format, which every later release must open.

use gridway::{ClassCosts, Corners, Hex, Moves, View, Wrap};

use crate::support::*;

#[test]
fn lattices_and_links_are_kept() {
    let hexes = open("gwi/hexes.gwi").grid;
    assert_eq!((hexes.rules().hex, hexes.rules().wrap), (Some(Hex::OddR), Some(Wrap::Cols)));
    assert_eq!(costs(&hexes)[1], [2.0, WALL, 1.0, 2.0, WALL, 1.0]);
    assert_eq!(hexes.path_cost((0, 0), (3, 3)).unwrap(), Some(1.5));
    // The step between these two is barred, so the way is through a cell of cost 1 or 3.
    assert_eq!(hexes.path_cost((2, 2), (2, 3)).unwrap(), Some(4.0));

    let floors = open("gwi/floors.gwi").grid;
    let top = floors.shape().cell(1, 5, 6).unwrap();
    // A row is 2 long and a column 3, and then the stairs cost 2.
    assert_eq!(floors.path_cost((2, 2), top).unwrap(), Some(12.0));

    let volume = open("gwi/volume.gwi").grid;
    assert_eq!((volume.rules().moves, volume.rules().corners), (Moves::Eighteen, Corners::Cut));
    let above = volume.shape().cell(2, 0, 0).unwrap();
    assert_eq!(volume.path_cost((0, 0), above).unwrap(), Some(6.0));
}

#[test]
fn heights_frames_classes_and_views_are_kept() {
    let hills = open("gwi/heights.gwi").grid;
    assert_eq!(hills.height((3, 3)), Some(1.0));
    assert_eq!(hills.path_cost((0, 0), (0, 4)).unwrap(), Some(20.0));
    for (stored, source) in [("world", "degrees-60"), ("walking", "custom")] {
        let [stored, source] = [format!("gwi/{stored}.gwi"), format!("geotiff/{source}.tif")];
        assert_eq!(open(&stored).frame, open(&source).frame, "{stored}");
    }

    let land = open("gwi/views.gwi").grid;
    assert_eq!([(0, 0), (0, 1), (1, 1)].map(|cell| land.class(cell)), [0, 1, 7].map(Some));
    let profile = Some(ClassCosts::new([(7, WALL)], Some(1.0)).unwrap());
    let rider = land.view(&View { profile, ..View::default() }).unwrap();
    assert!(rider.is_prepared());
    assert_eq!(
        [&land, &rider].map(|it| it.path_cost((0, 0), (0, 2)).unwrap()),
        [3.0, 2.0].map(Some)
    );
}
