//! Reads the reader's files and gives them ours.
