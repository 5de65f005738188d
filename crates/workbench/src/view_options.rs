//! What an embedded page shows. These options travel in the address, after the scenario.

pub use flippoint_core::scenario::Panel;
use flippoint_core::scenario::Tab;

/// One of a few things that an address can name.
pub trait Keyed: Copy + PartialEq + 'static {
    const ALL: &[Self];

    /// Its name in an address.
    fn key(self) -> &'static str;

    /// Its name on screen.
    fn label(self) -> &'static str;
}

/// Implements [`Keyed`] from a list of each variant's key and label.
macro_rules! keyed {
    ($type:ty { $($variant:ident => $key:literal, $label:literal;)* }) => {
        impl Keyed for $type {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn key(self) -> &'static str {
                match self { $(Self::$variant => $key),* }
            }

            fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),* }
            }
        }
    };
}

keyed!(Tab {
    Perturb => "perturb", "Perturb";
    Noise => "noise", "Random noise";
    Learn => "learn", "Learn";
    Why => "why", "Why it holds";
    Iterate => "iterate", "Iterate";
    Model => "model", "Model";
});

keyed!(Panel {
    Header => "header", "Header";
    Notes => "notes", "Notes";
    Graph => "graph", "Model picture";
    Settings => "settings", "Settings";
    Sliders => "sliders", "Sliders for each action";
    Estimates => "estimates", "Plot of the estimates";
    Tools => "tools", "Finder and plot tools";
    Band => "band", "Band";
    Bound => "bound", "Bound";
    Thresholds => "thresholds", "Thresholds";
    Table => "table", "Tables";
    Proof => "proof", "Proof";
});

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Auto,
    Light,
    Dark,
}

keyed!(Theme {
    Auto => "auto", "Automatic";
    Light => "light", "Light";
    Dark => "dark", "Dark";
});

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewOptions {
    /// The verdict, the sliders and the plot alone, for a small frame.
    pub compact: bool,
    /// The reader cannot edit or replace the model.
    pub lock: bool,
    pub theme: Theme,
    /// Empty is the default: every tab, or in the compact view only the scenario's own.
    pub tabs: Vec<Tab>,
    pub hidden: Vec<Panel>,
}

/// `items` without `item` if it is among them, and otherwise with it.
pub fn toggled<T: Keyed>(items: &[T], item: T) -> Vec<T> {
    T::ALL.iter().copied().filter(|other| items.contains(other) != (*other == item)).collect()
}

fn read_list<T: Keyed>(keys: &str) -> Vec<T> {
    let keys = keys.replace("%2C", ",");
    T::ALL.iter().copied().filter(|item| keys.split(',').any(|key| key == item.key())).collect()
}

fn write_list<T: Keyed>(items: &[T]) -> String {
    let keys: Vec<&str> = T::ALL.iter().filter(|item| items.contains(item)).map(|item| item.key()).collect();
    keys.join(",")
}

impl ViewOptions {
    /// Reads one `key` or `key=value` of an address. Returns false if it is not a view option.
    pub(crate) fn read(&mut self, option: &str) -> bool {
        match option.split_once('=').unwrap_or((option, "")) {
            ("compact", value) => self.compact = !matches!(value, "0" | "false"),
            ("lock", value) => self.lock = !matches!(value, "0" | "false"),
            ("theme", key) => self.theme = read_list(key).pop().unwrap_or_default(),
            ("tabs", keys) => self.tabs = read_list(keys),
            ("hide", keys) => self.hidden = read_list(keys),
            _ => return false,
        }
        true
    }

    /// The options that differ from the defaults, each after an `&`.
    pub fn suffix(&self) -> String {
        let options = [
            self.compact.then(|| "&compact".to_owned()),
            self.lock.then(|| "&lock".to_owned()),
            (self.theme != Theme::Auto).then(|| format!("&theme={}", self.theme.key())),
            (!self.tabs.is_empty()).then(|| format!("&tabs={}", write_list(&self.tabs))),
            (!self.hidden.is_empty()).then(|| format!("&hide={}", write_list(&self.hidden))),
        ];
        options.into_iter().flatten().collect()
    }

    pub fn shows(&self, panel: Panel) -> bool {
        let fits = !self.compact || matches!(panel, Panel::Notes | Panel::Sliders | Panel::Tools);
        fits && !self.hidden.contains(&panel)
    }

    /// The tabs to offer for a scenario that opens on `own`. Never empty.
    pub fn offered_tabs(&self, own: Tab) -> Vec<Tab> {
        let is_wanted =
            |tab: &Tab| if self.tabs.is_empty() { !self.compact || *tab == own } else { self.tabs.contains(tab) };
        let is_allowed = |tab: &Tab| *tab != Tab::Model || !self.lock;
        let offered: Vec<Tab> = Tab::ALL.iter().copied().filter(is_wanted).filter(is_allowed).collect();
        if offered.is_empty() { vec![Tab::Perturb] } else { offered }
    }
}
