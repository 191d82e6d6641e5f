//! From one declaration to a struct, its reader and its list of parameters.

use super::{Field, Param, Problem, Scalar, Settings};
use crate::time::Micros;

/// A struct declared with [`params!`](crate::params!).
pub trait Params: Sized {
    fn params() -> Vec<Param>;

    fn read(settings: &Settings) -> Result<Self, Problem>;

    /// The defaults, with the values in `query` set over them.
    fn from_query(query: &str) -> Result<Self, Problem> {
        Self::read(&Settings::defaults(&Self::params()).with_query(query)?)
    }
}

/// A type that a field of [`params!`](crate::params!) can have: one parameter, or a group of them.
pub trait Declared: Sized {
    type Declaration;

    fn params(declaration: &Self::Declaration) -> Vec<Param>;

    fn read(declaration: &Self::Declaration, settings: &Settings) -> Result<Self, Problem>;
}

impl<T: Scalar> Declared for T {
    type Declaration = Field<T>;

    fn params(field: &Field<T>) -> Vec<Param> {
        vec![field.param]
    }

    fn read(field: &Field<T>, settings: &Settings) -> Result<Self, Problem> {
        Ok(settings.get(field))
    }
}

/// Two durations that bound a range.
pub struct Span {
    pub low: Field<Micros>,
    pub high: Field<Micros>,
}

impl Span {
    pub fn check(&self, low_us: Micros, high_us: Micros) -> Result<(Micros, Micros), Problem> {
        if low_us > high_us {
            return Err(Problem::OutOfOrder { low: self.low.name(), high: self.high.name() });
        }
        Ok((low_us, high_us))
    }
}

impl Declared for (Micros, Micros) {
    type Declaration = Span;

    fn params(Span { low, high }: &Span) -> Vec<Param> {
        vec![low.at_most(*high).param, high.param]
    }

    fn read(span: &Span, settings: &Settings) -> Result<Self, Problem> {
        span.check(settings.get(&span.low), settings.get(&span.high))
    }
}

/// Declares each parameter once. Its doc comment is its meaning in `--help` and the docs.
///
/// Beside the field `config.crash` there is a constant `Config::crash`, by which presets, limits
/// and fixes name the parameter, so that a misspelt name does not compile.
#[macro_export]
macro_rules! params {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $meaning:literal])* $field:ident: $type:ty = $declaration:expr),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        $visibility struct $name {
            $($(#[doc = $meaning])* pub $field: $type),+
        }

        #[allow(non_upper_case_globals)]
        impl $name {
            $(pub const $field: <$type as $crate::params::Declared>::Declaration = $declaration;)+
        }

        impl $crate::params::Params for $name {
            fn params() -> Vec<$crate::params::Param> {
                let mut params = Vec::new();
                $(
                    let declared = <$type as $crate::params::Declared>::params(&Self::$field);
                    params.extend(declared.into_iter().map(|param| {
                        param.explained(concat!($($meaning),*))
                    }));
                )+
                params
            }

            fn read(settings: &$crate::params::Settings) -> Result<Self, $crate::params::Problem> {
                Ok(Self { $($field: $crate::params::Declared::read(&Self::$field, settings)?),+ })
            }
        }
    };
}
