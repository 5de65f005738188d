//! Reads models and tables of estimates from the files that people already have.
