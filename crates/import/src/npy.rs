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
    /// `f`, `i` or `u`.
    kind: u8,
    item_bytes: usize,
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
        let (dtype, is_fortran, shape) = read_header(header).ok_or_else(damaged)?;
        let (order, kind, size) = match *dtype.as_bytes() {
            [order @ (b'<' | b'>' | b'|'), kind @ (b'f' | b'i' | b'u'), size @ (b'2' | b'4' | b'8')]
            | [order, kind @ (b'i' | b'u'), size @ b'1'] => (order, kind, size),
            [_, b'O', ..] => {
                return Err(refusal!(
                    Syntax,
                    "This array holds a pickle of Python objects, which is never opened here. Save np.array(Q, \
                     dtype=float), or a dictionary as JSON."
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
        let item_bytes = usize::from(size - b'0');
        if shape.iter().try_fold(item_bytes, |bytes, &length| bytes.checked_mul(length)) != Some(data.len()) {
            return Err(damaged());
        }
        Ok(Self { shape, data, is_fortran, is_big_endian: order == b'>', kind, item_bytes })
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
        match (self.kind, self.item_bytes) {
            (b'f', 8) => f64::from_bits(bits),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => half_precision(bits),
            (b'i', _) => ((bits << spare) as i64 >> spare) as f64,
            _ => bits as f64,
        }
    }
}

fn read_header(header: &[u8]) -> Option<(String, bool, Vec<usize>)> {
    let script = Script::read(str::from_utf8(header).ok()?).ok()?;
    let (mut dtype, mut is_fortran, mut shape) = (None, None, None);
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
    Some((dtype?, is_fortran?, shape?))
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
