//! What an embedded page shows. These options travel in the address, after the scenario.

use flippoint_core::scenario::Tab;

/// Each tab with its key in an address and its label.
pub const TABS: [(Tab, &str, &str); 5] = [
    (Tab::Perturb, "perturb", "Perturb"),
    (Tab::Noise, "noise", "Random noise"),
    (Tab::Why, "why", "Why it holds"),
    (Tab::Iterate, "iterate", "Iterate"),
    (Tab::Model, "model", "Model"),
];

/// A part of the page that can be hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Header,
    Notes,
    Graph,
    Settings,
    Sliders,
    Thresholds,
    Table,
}

/// Each panel with its key in an address and its label.
pub const PANELS: [(Panel, &str, &str); 7] = [
    (Panel::Header, "header", "Header"),
    (Panel::Notes, "notes", "Notes"),
    (Panel::Graph, "graph", "Model picture"),
    (Panel::Settings, "settings", "Settings"),
    (Panel::Sliders, "sliders", "Sliders for each action"),
    (Panel::Thresholds, "thresholds", "Thresholds"),
    (Panel::Table, "table", "Tables"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Auto,
    Light,
    Dark,
}

/// Each theme with its key in an address and its label.
pub const THEMES: [(Theme, &str, &str); 3] =
    [(Theme::Auto, "auto", "Automatic"), (Theme::Light, "light", "Light"), (Theme::Dark, "dark", "Dark")];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The verdict, the sliders and the plot alone, to fit 600 by 450 pixels.
    pub compact: bool,
    /// The reader cannot edit or replace the model.
    pub lock: bool,
    pub theme: Theme,
    /// Empty is the default: every tab, or in the compact view only the scenario's own.
    pub tabs: Vec<Tab>,
    pub hidden: Vec<Panel>,
}

fn listed<T: Copy>(table: &[(T, &str, &str)], keys: &str) -> Vec<T> {
    let keys = keys.replace("%2C", ",");
    table.iter().filter(|(_, key, _)| keys.split(',').any(|listed| listed == *key)).map(|entry| entry.0).collect()
}

fn keys<T: PartialEq>(table: &[(T, &str, &str)], items: &[T]) -> String {
    table.iter().filter(|entry| items.contains(&entry.0)).map(|entry| entry.1).collect::<Vec<_>>().join(",")
}

impl View {
    /// Reads one `key` or `key=value` of an address. Returns false if it is not a view option.
    pub fn read_option(&mut self, option: &str) -> bool {
        match option.split_once('=').unwrap_or((option, "")) {
            ("compact", value) => self.compact = !matches!(value, "0" | "false"),
            ("lock", value) => self.lock = !matches!(value, "0" | "false"),
            ("theme", key) => self.theme = listed(&THEMES, key).pop().unwrap_or_default(),
            ("tabs", keys) => self.tabs = listed(&TABS, keys),
            ("hide", keys) => self.hidden = listed(&PANELS, keys),
            _ => return false,
        }
        true
    }

    /// The options that differ from the defaults, each after an `&`.
    pub fn options(&self) -> String {
        [
            (self.compact, "&compact", String::new()),
            (self.lock, "&lock", String::new()),
            (self.theme != Theme::Auto, "&theme=", keys(&THEMES, &[self.theme])),
            (!self.tabs.is_empty(), "&tabs=", keys(&TABS, &self.tabs)),
            (!self.hidden.is_empty(), "&hide=", keys(&PANELS, &self.hidden)),
        ]
        .iter()
        .filter(|option| option.0)
        .flat_map(|(_, key, value)| [*key, value])
        .collect()
    }

    pub fn shows(&self, panel: Panel) -> bool {
        let too_large =
            matches!(panel, Panel::Header | Panel::Graph | Panel::Settings | Panel::Thresholds | Panel::Table);
        !(self.hidden.contains(&panel) || self.compact && too_large)
    }

    /// The tabs to offer for a scenario that opens on `own`. Never empty.
    pub fn offered_tabs(&self, own: Tab) -> Vec<Tab> {
        let wanted =
            |tab: &Tab| if self.tabs.is_empty() { !self.compact || *tab == own } else { self.tabs.contains(tab) };
        let editing = |tab: &Tab| *tab == Tab::Model && self.lock;
        let offered: Vec<Tab> = TABS.iter().map(|entry| entry.0).filter(|tab| wanted(tab) && !editing(tab)).collect();
        if offered.is_empty() { vec![Tab::Perturb] } else { offered }
    }
}
