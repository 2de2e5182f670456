//! The one spelling of each choice, shared by the command line and Python.

/// Gives an enum `ALL`, `Display` and `FromStr` from its variants' names.
macro_rules! names {
    ($type:ty, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $type {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = crate::Error;

            fn from_str(text: &str) -> crate::Result<Self> {
                $(if text.eq_ignore_ascii_case($name) { return Ok(Self::$variant); })+
                let choices = [$($name),+].join(", ");
                Err(crate::Error::UnknownName { what: $what, given: text.to_owned(), choices })
            }
        }
    };
}

pub(crate) use names;
