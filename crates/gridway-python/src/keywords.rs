//! The keywords that several calls share: the movement rules and the options of a query.

use std::str::FromStr;

use gridway::{Cell, Options, Rules, WallCost};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::cells::{Shape, brief};
use crate::errors::Raise;

/// The `**keywords` of a call.
pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

/// Offers each keyword to `take`, which says whether it knew it.
#[inline]
pub fn each_keyword(
    keywords: Keywords<'_, '_>,
    known: &[&str],
    mut take: impl FnMut(Keyword<'_, '_>) -> PyResult<bool>,
) -> PyResult<()> {
    for (name, value) in keywords.into_iter().flatten() {
        let name = name.cast::<PyString>()?.to_str()?;
        if !take(Keyword { name, value: &value })? {
            let known = known.join(", ");
            return Err(PyTypeError::new_err(format!(
                "unexpected keyword argument '{name}'; this call's options are {known}"
            )));
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Keyword<'a, 'py> {
    pub name: &'a str,
    pub value: &'a Bound<'py, PyAny>,
}

impl<'py> Keyword<'_, 'py> {
    /// The value, or an error that says what it must be.
    pub fn get<T: FromPyObjectOwned<'py>>(self, expected: &str) -> PyResult<T> {
        self.value.extract::<T>().map_err(|error| {
            let message = format!("{} must be {expected}, not {}", self.name, brief(self.value));
            if error.into().is_instance_of::<PyOverflowError>(self.value.py()) {
                PyValueError::new_err(message)
            } else {
                PyTypeError::new_err(message)
            }
        })
    }

    /// One of the library's named choices.
    pub fn choice<T: FromStr<Err = gridway::Error>>(self) -> PyResult<T> {
        self.value.str()?.to_str()?.parse::<T>().raise()
    }
}

pub const RULES: &str = "moves, corners, diagonal_cost, charge";

/// Sets the rule that a keyword names, if it names one.
pub fn take_rule(rules: &mut Rules, keyword: Keyword<'_, '_>) -> PyResult<bool> {
    match keyword.name {
        "moves" => rules.moves = keyword.choice()?,
        "corners" => rules.corners = keyword.choice()?,
        "diagonal_cost" => rules.diagonal_cost = keyword.get("a number")?,
        "charge" => rules.charge = keyword.choice()?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// `rules`, changed by a call whose only keywords are rules.
pub fn read_rules(mut rules: Rules, keywords: Keywords<'_, '_>) -> PyResult<Rules> {
    each_keyword(keywords, &[RULES], |keyword| take_rule(&mut rules, keyword))?;
    Ok(rules)
}

pub const OPTIONS: &str = "obstacles, nearest, snap, max_cost, max_work, radius, size, wall_cost, \
                           fewest_turns, smooth";

/// A query's options, with the obstacles that the library's only borrow.
#[derive(Default)]
pub struct QueryOptions {
    obstacles: Vec<Cell>,
    rest: Options<'static>,
    given: bool,
}

impl QueryOptions {
    /// From a call whose only keywords are options.
    #[inline]
    pub fn read(shape: Shape, keywords: Keywords<'_, '_>) -> PyResult<Self> {
        let mut options = Self::default();
        each_keyword(keywords, &[OPTIONS], |keyword| options.take(shape, keyword))?;
        Ok(options)
    }

    /// Sets the option that a keyword names, if it names one.
    pub fn take(&mut self, shape: Shape, keyword: Keyword<'_, '_>) -> PyResult<bool> {
        let rest = &mut self.rest;
        match keyword.name {
            "obstacles" if keyword.value.is_none() => {}
            "obstacles" => self.obstacles = shape.cells("obstacles", keyword.value)?,
            "nearest" => rest.nearest = keyword.get("a bool")?,
            "snap" => rest.snap = keyword.get("a bool")?,
            "max_cost" => rest.max_cost = keyword.get("a number")?,
            "max_work" => rest.max_work = keyword.get("a whole number, 0 or more")?,
            "radius" => rest.radius = keyword.get("a number")?,
            "size" => rest.size = keyword.get("a whole number, 1 or more")?,
            "wall_cost" => {
                let pair: Option<[f64; 2]> = keyword.get("a pair of numbers, (extra, range)")?;
                rest.wall_cost = pair.map(|[extra, range]| WallCost { extra, range });
            }
            "fewest_turns" => rest.fewest_turns = keyword.get("a bool")?,
            "smooth" => rest.smooth = keyword.get("a bool")?,
            _ => return Ok(false),
        }
        self.given = true;
        Ok(true)
    }

    pub fn is_plain(&self) -> bool {
        !self.given
    }

    pub fn get(&self) -> Options<'_> {
        Options { obstacles: &self.obstacles, ..self.rest }
    }
}
