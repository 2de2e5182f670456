//! The one spelling of each choice, shared by every front end.

/// Gives an enum `ALL`, `name`, `Display` and `FromStr` from its variants' names.
macro_rules! names {
    ($type:ty, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $type {
            /// Every choice.
            #[allow(dead_code, reason = "not every list of choices is shown")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its spelling in files and in other languages.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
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

        impl $crate::support::settings::FromValue for $type {
            const KIND: $crate::support::ValueKind = $crate::support::ValueKind::Name;

            fn from_value(name: &'static str, value: &$crate::support::Value) -> crate::Result<Self> {
                match value {
                    $crate::support::Value::Name(text) => text.parse(),
                    _ => Err(crate::Error::WrongKind { name, expected: "a name" }),
                }
            }
        }
    };
}

pub(crate) use names;
