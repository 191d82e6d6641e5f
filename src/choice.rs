//! Enums whose variants have names that people type in links and on the command line.

/// An enum with a fixed name for each variant, as in `Method::named("POST")`.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every variant.
    const ALL: &'static [Self];
    /// In the order of [`Self::ALL`].
    const NAMES: &'static [&'static str];

    /// The name of this variant.
    fn name(self) -> &'static str;

    /// Its position in [`Self::ALL`].
    fn index(self) -> usize;

    /// The variant with this name, in any letter case.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name))
    }
}

/// Declares an enum and its public names once, for Rust, JSON and TypeScript alike.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal),+ $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "playground", derive(tsify::Tsify))]
        $visibility enum $name {
            $($(#[$doc])* #[cfg_attr(feature = "playground", serde(rename = $text))] $variant),+
        }

        // A derived implementation would repeat the writing of a string for every variant.
        #[cfg(feature = "playground")]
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

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
