//! What docs/architecture.md promises of the source.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn no_tab_imports_another() {
    let folders = std::fs::read_dir(root().join("src/tabs")).unwrap().map(|entry| entry.unwrap().path());
    let tabs: Vec<PathBuf> = folders.filter(|path| path.is_dir()).collect();
    assert!(tabs.len() > 1);
    for tab in &tabs {
        for source in sources(tab) {
            let text = std::fs::read_to_string(&source).unwrap();
            for other in tabs.iter().filter(|other| *other != tab).map(|other| other.file_name().unwrap().display()) {
                assert!(
                    !text.contains(&format!("tabs::{other}")) && !text.contains(&format!("super::{other}")),
                    "{source:?} uses {other}"
                );
            }
        }
    }
}

#[test]
fn there_is_no_mutable_global() {
    for source in ["src", "crates/workbench/src"].iter().flat_map(|folder| sources(&root().join(folder))) {
        let text = std::fs::read_to_string(&source).unwrap();
        assert!(!text.contains("thread_local!") && !text.contains("static mut"), "{source:?}");
    }
}
