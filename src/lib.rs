//! Riprova.
