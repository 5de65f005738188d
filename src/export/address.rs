//! Where the page is, for links that other people will follow.

/// Who can follow an address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    Anyone,
    /// A file, or a server on this computer.
    ThisComputer,
    /// A path, which means something only from a page of the same site.
    SameSite,
    /// Any other scheme, such as a preview's `about:`, or nothing at all.
    Nobody,
}

/// `address` without its fragment, and without the characters that would end it in HTML or Markdown.
pub fn page_address(address: &str) -> String {
    let mut page = String::new();
    for letter in address.trim().chars().take_while(|&letter| letter != '#') {
        if letter <= ' ' || "\"'<>`(){}\\".contains(letter) {
            page += &format!("%{:02X}", letter as u32);
        } else {
            page.push(letter);
        }
    }
    page
}

pub fn reach(address: &str) -> Reach {
    let address = address.to_ascii_lowercase();
    match address.split_once(':').filter(|(scheme, _)| !scheme.contains('/')) {
        None if address.is_empty() => Reach::Nobody,
        None => Reach::SameSite,
        Some(("file", _)) => Reach::ThisComputer,
        Some(("http" | "https", rest)) => {
            let host: String = rest
                .chars()
                .skip_while(|&letter| letter == '/')
                .take_while(|&letter| !":/?".contains(letter))
                .collect();
            let loopback = host.starts_with("127.") && host.ends_with(|letter: char| letter.is_ascii_digit());
            let own = matches!(&*host, "localhost" | "0.0.0.0") || rest.starts_with("//[::");
            if loopback || own || host.ends_with(".localhost") { Reach::ThisComputer } else { Reach::Anyone }
        }
        Some(_) => Reach::Nobody,
    }
}
