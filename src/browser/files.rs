//! Reads the reader's files and gives them ours. A sandboxed frame drops a download without telling the page.

use flippoint_core::{Error, limits, quoted};
use flippoint_import::File;
use gloo::file::futures::read_as_bytes;
use gloo::file::{Blob, FileList, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement};

/// Long enough for the browser to ask where to save.
const KEEP_DOWNLOAD_MS: u32 = 120_000;

/// # Errors
/// If a file cannot be read. Files that are too many or too large are refused unread.
pub async fn read(chosen: FileList) -> Result<Vec<File>, Error> {
    limits::TABLES.check(chosen.len())?;
    for file in chosen.iter() {
        let size = file.size().try_into().unwrap_or(usize::MAX);
        limits::check_file_size(size).map_err(|error| error.within(quoted(&file.name())))?;
    }
    if chosen.iter().map(|file| file.size()).sum::<u64>() > limits::FILE_BYTES as u64 {
        return Err(Error::new("The limit is 256 MB for files opened together, and these are larger."));
    }
    let unreadable = |_| Error::new("That could not be read. Is it a folder, or was it moved?");
    let mut files = Vec::new();
    for file in chosen.iter() {
        files.push(File { name: file.name(), bytes: read_as_bytes(file).await.map_err(unreadable)? });
    }
    Ok(files)
}

/// Downloads `text` as a file called `name`.
pub fn save_text(name: &str, text: &str) -> Result<(), JsValue> {
    // Given a type for text, some browsers add ".txt" to the name.
    let address = ObjectUrl::from(Blob::new_with_options(text, Some("application/octet-stream")));
    download(name, &address)?;
    Timeout::new(KEEP_DOWNLOAD_MS, move || drop(address)).forget();
    Ok(())
}

/// Downloads `shown` as a PNG of twice its own size.
pub async fn save_png(name: &str, shown: &HtmlImageElement) -> Result<(), JsValue> {
    // Safari gives an SVG that is on the page the size at which it is laid out.
    let image = HtmlImageElement::new()?;
    image.set_src(&shown.src());
    JsFuture::from(image.decode()).await?;
    let (width, height) = (2 * image.natural_width(), 2 * image.natural_height());
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width.into(), height.into())?;
    download(name, &canvas.to_data_url()?)
}

fn download(name: &str, address: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(address);
    link.set_download(name);
    link.click();
    Ok(())
}
