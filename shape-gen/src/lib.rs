//! Derives line shapes.
