//! Rules and options, set by name, so that new ones never change the interface.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use library::{Grid, Query, Rules, Shape, Value, ValueKind};

use crate::boundary::{
    Failure, GridwayCell, GridwayCode, Result, array, call, cells_on, given, make, string,
};

/// Some movement rules for a new grid, or some options for queries, under the manual's names.
#[derive(Default)]
pub struct GridwaySettings {
    values: Vec<(&'static str, Value)>,
    /// Cells stay as they were given until the grid's shape is known.
    cells: Vec<(&'static str, Vec<GridwayCell>)>,
}

pub fn with_rules(grid: Grid, rules: Option<&GridwaySettings>) -> Result<Grid> {
    let Some(GridwaySettings { values, cells }) = rules else { return Ok(grid) };
    let cells = cells.iter().map(|&(name, _)| (name, Value::Default));
    let rules = grid.rules().with(&values.iter().cloned().chain(cells).collect::<Vec<_>>())?;
    Ok(grid.with_rules(rules)?)
}

#[inline]
pub fn query(shape: Shape, options: Option<&GridwaySettings>) -> Result<Query> {
    let mut query = Query::default();
    if let Some(GridwaySettings { values, cells }) = options {
        values.iter().try_for_each(|(name, value)| query.set(name, value.clone()))?;
        for (name, cells) in cells {
            query.set(name, Value::Cells(cells_on(shape, cells)?))?;
        }
    }
    Ok(query)
}

/// Forgets a setting's value, and gives the settings with its name and kind.
unsafe fn cleared(
    settings: Option<&mut GridwaySettings>,
    name: *const c_char,
) -> Result<(&mut GridwaySettings, library::Setting)> {
    // SAFETY: the caller passes on what C gave it.
    let (settings, name) = (given("settings", settings)?, unsafe { string("name", name) }?);
    let known = || Rules::settings().chain(Query::settings());
    let setting = known().find(|setting| setting.name == name).ok_or_else(|| {
        let names: Vec<_> = known().map(|setting| setting.name).collect();
        Failure(
            GridwayCode::BadValue,
            format!("unknown setting `{name}`; choose from: {}", names.join(", ")),
        )
    })?;
    settings.values.retain(|value| value.0 != name);
    settings.cells.retain(|value| value.0 != name);
    Ok((settings, setting))
}

/// Makes empty settings, which stand for the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_settings_new(
    settings: Option<&mut MaybeUninit<Option<Box<GridwaySettings>>>>,
) -> GridwayCode {
    make(settings, || Ok(GridwaySettings::default()))
}

/// Sets a length, a count or `moves`, or turns a flag off (0) or on. The call that uses the
/// settings checks the value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_settings_set_number(
    settings: Option<&mut GridwaySettings>,
    name: *const c_char,
    number: f64,
) -> GridwayCode {
    // SAFETY: the header's rules hold, and the array is this one number.
    unsafe { gridway_settings_set_numbers(settings, name, &number, 1) }
}

/// Sets `spacing` or `wall_cost`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_settings_set_numbers(
    settings: Option<&mut GridwaySettings>,
    name: *const c_char,
    numbers: *const f64,
    count: usize,
) -> GridwayCode {
    call(|| {
        // SAFETY: the header's rules hold.
        let (numbers, (settings, setting)) =
            unsafe { (array("numbers", numbers, count)?, cleared(settings, name)?) };
        let value = match (setting.kind, numbers) {
            (ValueKind::Flag, &[number]) => Value::Flag(number != 0.0),
            (ValueKind::Name, [number]) => Value::Name(number.to_string()),
            (ValueKind::Number | ValueKind::Count, &[number]) => Value::Number(number),
            _ => Value::Numbers(numbers.to_vec()),
        };
        settings.values.push((setting.name, value));
        Ok(())
    })
}

/// Sets a choice, such as `corners` to "cut".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_settings_set_choice(
    settings: Option<&mut GridwaySettings>,
    name: *const c_char,
    choice: *const c_char,
) -> GridwayCode {
    call(|| {
        // SAFETY: the header's rules hold.
        let (choice, (settings, setting)) =
            unsafe { (string("choice", choice)?, cleared(settings, name)?) };
        settings.values.push((setting.name, Value::Name(choice)));
        Ok(())
    })
}

/// Sets `obstacles`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridway_settings_set_cells(
    settings: Option<&mut GridwaySettings>,
    name: *const c_char,
    cells: *const GridwayCell,
    count: usize,
) -> GridwayCode {
    call(|| {
        // SAFETY: the header's rules hold.
        let (cells, (settings, setting)) =
            unsafe { (array("cells", cells, count)?, cleared(settings, name)?) };
        settings.cells.push((setting.name, cells.to_vec()));
        Ok(())
    })
}

/// Frees settings.
#[unsafe(no_mangle)]
pub extern "C" fn gridway_settings_free(settings: Option<Box<GridwaySettings>>) {
    drop(settings);
}
