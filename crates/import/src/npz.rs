//! NumPy's `.npz` format: a zip of `.npy` files.

use flippoint_core::{Error, Result, limits, refusal};
use std::io::{Cursor, Read};
use zip::ZipArchive;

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
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    limits::TABLES.check(archive.len())?;
    let (mut members, mut total) = (Vec::new(), 0_usize);
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|_| damaged())?;
        let name = file.name().map_err(|_| damaged())?;
        let Some(name) = name.strip_suffix(".npy").map(String::from) else { continue };
        let size = file.size();
        total = total.saturating_add(size.try_into().unwrap_or(usize::MAX));
        limits::check_file_size(total).map_err(|error| error.within("Once unpacked"))?;
        // The stated size may be false, so reading stops just past it.
        let mut bytes = Vec::new();
        if file.take(size + 1).read_to_end(&mut bytes).map_err(|_| damaged())? as u64 != size {
            return Err(damaged());
        }
        members.push(Member { name, bytes });
    }
    Ok(members)
}

fn damaged() -> Error {
    refusal!(Syntax, "This .npz file is damaged or was cut short. Save it again with np.savez.")
}
