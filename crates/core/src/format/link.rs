//! A whole scenario as letters and digits: JSON, raw deflate with a preset dictionary, a CRC-32, then base 62 in
//! blocks of eight bytes.

use super::{read_scenario, write_scenario_compact};
use crate::error::refusal;
use crate::scenario::Scenario;
use crate::{Error, Result, limits};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

/// What every link of version 1 begins with, after the `#`.
pub const LINK_PREFIX: &str = "v1x";

/// Deflate can refer back to this text, which takes a third off a short link. It is part of version 1: never edit it.
const DICTIONARY: &[u8] = include_bytes!("link_words.txt");
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The digits that a block of each length in bytes takes.
const BLOCK_DIGITS: [usize; 9] = [0, 2, 3, 5, 6, 7, 9, 10, 11];
const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The fragment of an address, with its `#`, that carries `scenario`.
///
/// # Examples
/// ```
/// use flippoint_core::format::{decode_link, encode_link};
///
/// let scenario = flippoint_core::scenario::worlds::blank_grid();
/// let link = encode_link(&scenario);
/// assert!(link.starts_with("#v1x"));
/// assert_eq!(decode_link(&link), Ok(scenario));
/// ```
pub fn encode_link(scenario: &Scenario) -> String {
    let json = write_scenario_compact(scenario);
    let mut packed = deflate(json.as_bytes());
    packed.extend(CRC.checksum(&packed).to_be_bytes());
    let mut link = format!("#{LINK_PREFIX}");
    for block in packed.chunks(8) {
        let mut number = block.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        for _ in 0..BLOCK_DIGITS[block.len()] {
            link.push(DIGITS[(number % 62) as usize].into());
            number /= 62;
        }
    }
    link
}

/// The library has no preset dictionaries. Compressing ours first and dropping its blocks comes to the same.
fn deflate(text: &[u8]) -> Vec<u8> {
    // Large models would spend seconds at the best level to save a few per cent.
    let level = if text.len() < 200_000 { 9 } else { 2 };
    let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(level, 0, 0));
    let mut packed = Vec::new();
    for (input, flush) in [(DICTIONARY, TDEFLFlush::Sync), (text, TDEFLFlush::Finish)] {
        packed.clear();
        compress_to_output(&mut compressor, input, flush, |bytes| {
            packed.extend(bytes);
            true
        });
    }
    packed
}

/// Puts the dictionary back in front, as a stored block.
fn inflate(packed: &[u8]) -> Result<Vec<u8>> {
    let length = DICTIONARY.len() as u16;
    let stream = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), DICTIONARY, packed].concat();
    let mut text = decompress_to_vec_with_limit(&stream, DICTIONARY.len() + limits::FILE_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => limits::file_too_large(),
            _ => damaged(),
        }
    })?;
    text.drain(..DICTIONARY.len());
    Ok(text)
}

/// Reads a fragment that [`encode_link`] wrote, with or without its `#`.
///
/// # Errors
/// If the link is damaged, cut short, of a newer version or past the size limit, or holds no scenario.
pub fn decode_link(link: &str) -> Result<Scenario> {
    let link = link.strip_prefix('#').unwrap_or(link);
    let Some(digits) = link.strip_prefix(LINK_PREFIX) else {
        let version = link.strip_prefix('v').and_then(|rest| rest.split_once('x')?.0.parse::<u32>().ok());
        return Err(match version {
            Some(version @ 2..) => {
                refusal!(Version, "This link is of version {version}. Open it in a newer Flip Point.")
            }
            _ => damaged(),
        });
    };
    let bytes = unpack_digits(digits.as_bytes()).ok_or_else(damaged)?;
    let (packed, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if CRC.checksum(packed) != u32::from_be_bytes(*checksum) {
        return Err(damaged());
    }
    let json = inflate(packed)?;
    read_scenario(str::from_utf8(&json).map_err(|_| damaged())?)
}

fn damaged() -> Error {
    refusal!(Syntax, "This link is damaged or was cut short. Ask for it again, or for the scenario as a file.")
}

fn unpack_digits(digits: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for block in digits.chunks(BLOCK_DIGITS[8]) {
        let length = BLOCK_DIGITS.iter().position(|&count| count == block.len())?;
        let number = block.iter().rev().try_fold(0u64, |number, &digit| {
            let value = match digit {
                b'0'..=b'9' => digit - b'0',
                b'A'..=b'Z' => digit - b'A' + 10,
                b'a'..=b'z' => digit - b'a' + 36,
                _ => return None,
            };
            number.checked_mul(62)?.checked_add(value.into())
        })?;
        let all = number.to_be_bytes();
        let (spare, used) = all.split_at(8 - length);
        if spare.iter().any(|&byte| byte != 0) {
            return None;
        }
        bytes.extend(used);
    }
    Some(bytes)
}
