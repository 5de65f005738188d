//! Reads the reader's files and gives them ours. A sandboxed frame drops a download without telling the page.

use super::promise::settled;
use super::{after, document};
use flippoint_core::{Error, Result, limits, quoted};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, FileList, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement,
    Url,
};

/// Long enough for the browser to ask where to save.
const KEEP_DOWNLOAD_MS: i32 = 120_000;

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Reads every file, and gives them to `then` unless one of them turns out to be unreadable.
///
/// # Errors
/// If they are too many or too large. Nothing has been read then.
pub fn read(list: &FileList, then: Box<dyn FnOnce(Result<Vec<File>>)>) -> Result<()> {
    limits::TABLES.check(list.length() as usize)?;
    let chosen = || (0..list.length()).filter_map(|index| list.get(index));
    let (mut files, mut total) = (Vec::new(), 0.0);
    for file in chosen() {
        limits::check_file_size(file.size() as usize).map_err(|error| error.within(quoted(&file.name())))?;
        total += file.size();
        files.push(File { name: file.name(), bytes: Vec::new() });
    }
    if total > limits::FILE_BYTES as f64 {
        return Err(Error::new("The limit is 256 MB for files opened together, and these are larger."));
    }
    let reading = Array::new();
    chosen().for_each(|file| _ = reading.push(&file.array_buffer()));
    let finish = move |buffers: JsValue| {
        let Ok(buffers) = buffers.dyn_into::<Array>() else {
            return then(Err(Error::new("That could not be read. Is it a folder, or was it moved?")));
        };
        for (index, file) in (0..).zip(&mut files) {
            file.bytes = Uint8Array::new(&buffers.get(index)).to_vec();
        }
        then(Ok(files));
    };
    settled(Promise::all(&reading).into(), Box::new(finish));
    Ok(())
}

/// Downloads `text` as a file called `name`.
pub fn save_text(name: &str, text: &str) -> Option<()> {
    // Given a type for text, some browsers add ".txt" to the name.
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options).ok()?;
    let address = Url::create_object_url_with_blob(&blob).ok()?;
    let saved = download(name, &address);
    after(KEEP_DOWNLOAD_MS, move || _ = Url::revoke_object_url(&address));
    saved
}

/// Downloads the image with this `id` as a PNG of twice its own size.
pub fn save_png(name: &str, id: &str) -> Option<()> {
    let image: HtmlImageElement = document().get_element_by_id(id)?.unchecked_into();
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let (width, height) = (2 * image.natural_width(), 2 * image.natural_height());
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width.into(), height.into()).ok()?;
    download(name, &canvas.to_data_url().ok().filter(|_| width > 0)?)
}

fn download(name: &str, address: &str) -> Option<()> {
    let link: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    link.set_href(address);
    link.set_download(name);
    link.click();
    Some(())
}
