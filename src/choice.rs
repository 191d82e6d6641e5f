//! Enums whose variants have names that people type in links and on the command line.

/// Implemented by [`choice!`](crate::choice!).
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    /// In the order of [`Self::ALL`].
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name))
    }
}

/// Declares an enum and its public names once, for Rust, JSON and TypeScript alike.
#[macro_export]
macro_rules! choice {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal),+ $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, tsify::Tsify)]
        $visibility enum $name {
            $($(#[$doc])* #[serde(rename = $text)] $variant),+
        }

        // A derived implementation would repeat the writing of a string for every variant.
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::choice::Choice::name(*self))
            }
        }

        impl $crate::choice::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($text),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}
