//! NumPy's `.npz` format: a zip of `.npy` files.

use flippoint_core::{Error, Result, limits, refusal};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive};

const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// One `.npy` file, by the name that `np.savez` was given for it.
pub(super) struct Member {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Goes by the name of the first member, which a file that was cut short still has.
pub(super) fn is_npz(bytes: &[u8]) -> bool {
    const NAME_AT: usize = 30;
    let Some([b'P', b'K', 3, 4, .., low, high, _, _]) = bytes.first_chunk::<NAME_AT>() else { return false };
    let length = usize::from(u16::from_le_bytes([*low, *high]));
    bytes.get(NAME_AT..NAME_AT + length).is_some_and(|name| name.ends_with(b".npy"))
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Vec<Member>> {
    limits::check_file_size(bytes.len())?;
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    let (mut members, mut total) = (Vec::new(), 0_usize);
    for (index, header) in archive.entries().enumerate() {
        limits::TABLES.check(index + 1)?;
        let header = header.map_err(|_| damaged())?;
        let path = header.file_path();
        let Some(name) = path.as_ref().strip_suffix(b".npy") else { continue };
        let size = header.uncompressed_size_hint().try_into().unwrap_or(usize::MAX);
        total = total.saturating_add(size);
        limits::check_file_size(total).map_err(|error| error.within("Once unpacked"))?;
        let packed = archive.get_entry(header.wayfinder()).map_err(|_| damaged())?.data();
        let bytes = match header.compression_method() {
            CompressionMethod::STORE => Some(packed.to_vec()),
            // The stated size may be false, so unpacking stops there.
            CompressionMethod::DEFLATE => decompress_to_vec_with_limit(packed, size).ok(),
            _ => None,
        };
        let bytes = bytes.filter(|bytes| bytes.len() == size && CRC.checksum(bytes) == header.crc32());
        members.push(Member { name: String::from_utf8_lossy(name).into(), bytes: bytes.ok_or_else(damaged)? });
    }
    Ok(members)
}

fn damaged() -> Error {
    refusal!(Syntax, "This .npz file is damaged or was cut short. Save it again with np.savez.")
}
