//! Tells the files that are not text by their signatures, and says what to do with each. None is ever unpacked.

const PICKLE: &str = "This is a Python pickle, which is never opened here because it can run code. Load it in Python \
    and give it to flippoint.audit, as the manual’s page on Python shows. Or save an array with np.save, or print a \
    dictionary and paste that.";
const WORKBOOK: &str =
    "This is a spreadsheet workbook. Save its sheet as “CSV UTF-8”, or copy the cells and paste them.";
const ZIP: &str = "This is a zip archive. Unpack it, and open the file that is inside.";
const GZIP: &str = "This is a gzip archive. Unpack it, and open the file that is inside.";

/// How protocols 0 and 1, which have no signature, begin a dictionary, a list, an array and other objects.
const OLD_PICKLES: [&[u8]; 7] = [b"(dp0\n", b"(lp0\n", b"}q\0", b"]q\0", b"cnumpy.", b"ccollections\n", b"ccopy_reg\n"];
/// A zip ends with the names of its files.
const ZIP_NAMES_BYTES: usize = 1 << 16;

pub(super) fn advice(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x80, 2..=5, ..] => Some(PICKLE),
        _ if OLD_PICKLES.iter().any(|start| bytes.starts_with(start)) => Some(PICKLE),
        // The container of .xls, and of an .xlsx with a password.
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(WORKBOOK),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(zip_advice(bytes)),
        [0x1f, 0x8b, ..] => Some(GZIP),
        _ => None,
    }
}

fn zip_advice(bytes: &[u8]) -> &'static str {
    let (start, names) = (&bytes[..bytes.len().min(100)], &bytes[bytes.len().saturating_sub(ZIP_NAMES_BYTES)..]);
    if holds(names, b"xl/workbook.") || holds(start, b"opendocument.spreadsheet") {
        WORKBOOK
    } else if holds(names, b"/data.pkl") {
        // What `torch.save` writes.
        PICKLE
    } else {
        ZIP
    }
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
