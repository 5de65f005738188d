//! The mathematics of Flip Point.
