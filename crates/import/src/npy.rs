//! NumPy's `.npy` format: a header that is a Python dictionary, then the numbers.

use super::script::Script;
use flippoint_core::{Error, Result, limits};
use flippoint_core::{quoted, refusal};

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself reads no longer header by default.
const HEADER_BYTES: usize = 10_000;

pub(super) struct Array<'a> {
    pub shape: Vec<usize>,
    data: &'a [u8],
    is_fortran: bool,
    is_big_endian: bool,
    item: Item,
    item_bytes: usize,
}

/// The sort of number in an array.
#[derive(Clone, Copy)]
enum Item {
    Float,
    Signed,
    Unsigned,
}

struct Header {
    /// The byte order, the sort of number and its size, such as `<f8`.
    dtype: String,
    is_fortran: bool,
    shape: Vec<usize>,
}

pub(super) fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

fn damaged() -> Error {
    refusal!(Syntax, "This .npy file is damaged or was cut short. Save it again with np.save.")
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

impl<'a> Array<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        limits::check_file_size(bytes.len())?;
        let (length, rest) = match bytes.strip_prefix(MAGIC).ok_or_else(damaged)? {
            [1, _, rest @ ..] => rest.split_at_checked(2),
            [2 | 3, _, rest @ ..] => rest.split_at_checked(4),
            _ => None,
        }
        .ok_or_else(damaged)?;
        let parts = rest.split_at_checked(little_endian(length) as usize).filter(|parts| parts.0.len() <= HEADER_BYTES);
        let (header, data) = parts.ok_or_else(damaged)?;
        let Header { dtype, is_fortran, shape } = read_header(header).ok_or_else(damaged)?;
        let item = match dtype.as_bytes() {
            [b'<' | b'>' | b'|', b'f', b'2' | b'4' | b'8'] => Item::Float,
            [b'<' | b'>' | b'|', b'i', b'2' | b'4' | b'8'] | [_, b'i', b'1'] => Item::Signed,
            [b'<' | b'>' | b'|', b'u', b'2' | b'4' | b'8'] | [_, b'u', b'1'] => Item::Unsigned,
            [_, b'O', ..] => {
                return Err(refusal!(
                    Syntax,
                    "This array holds a pickle of Python objects, which is never opened here. Save np.array(Q, \
                     dtype=float), or a dictionary as JSON, or load it in Python and give it to flippoint.audit."
                ));
            }
            _ => {
                return Err(refusal!(
                    Syntax,
                    "This array holds {}, not plain numbers. Save np.array(Q, dtype=float).",
                    quoted(&dtype)
                ));
            }
        };
        let item_bytes = usize::from(dtype.as_bytes()[2] - b'0');
        if shape.iter().try_fold(item_bytes, |bytes, &length| bytes.checked_mul(length)) != Some(data.len()) {
            return Err(damaged());
        }
        Ok(Self { shape, data, is_fortran, is_big_endian: dtype.starts_with('>'), item, item_bytes })
    }

    pub fn len(&self) -> usize {
        self.data.len() / self.item_bytes
    }

    /// The number at `index`, counted with the last axis fastest.
    pub fn get(&self, mut index: usize) -> f64 {
        if self.is_fortran {
            let mut rest = std::mem::take(&mut index);
            for &length in self.shape.iter().rev() {
                (index, rest) = (index * length + rest % length, rest / length);
            }
        }
        let spare = 64 - 8 * self.item_bytes;
        let bits = little_endian(&self.data[index * self.item_bytes..][..self.item_bytes]);
        let bits = if self.is_big_endian { bits.swap_bytes() >> spare } else { bits };
        match (self.item, self.item_bytes) {
            (Item::Float, 8) => f64::from_bits(bits),
            (Item::Float, 4) => f32::from_bits(bits as u32).into(),
            (Item::Float, _) => half_precision(bits),
            (Item::Signed, _) => ((bits << spare) as i64 >> spare) as f64,
            (Item::Unsigned, _) => bits as f64,
        }
    }
}

fn read_header(header: &[u8]) -> Option<Header> {
    let script = Script::read(str::from_utf8(header).ok()?).ok()?;
    let mut dtype = None;
    let mut is_fortran = None;
    let mut shape = None;
    let mut entries = script.bare_value().ok()??.items().ok()?;
    while let Some((key, value)) = entries.entry(0).ok()? {
        match &*key.name().ok()? {
            "descr" => dtype = Some(value.string().unwrap_or("records".into()).into_owned()),
            "fortran_order" => is_fortran = value.text.to_ascii_lowercase().parse().ok(),
            "shape" => {
                shape = value.list(limits::ACTIONS).ok()?.iter().map(|length| length.text.parse().ok()).collect()
            }
            _ => return None,
        }
    }
    Some(Header { dtype: dtype?, is_fortran: is_fortran?, shape: shape? })
}

/// IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
fn half_precision(bits: u64) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 31, bits & 1023);
    let size = match (exponent, fraction) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, _) => fraction as f64 / f64::from(1 << 24),
        _ => ((1024 + fraction) << exponent) as f64 / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
