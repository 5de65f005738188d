//! The entries of a legend, and a figure with its title and legend as one file.

use super::Point;
use super::scene::{Anchor, Colour, Font, Ruler, Scene, TEXT_SIZE};
use yew::prelude::*;

pub const SAMPLE_HEIGHT: f64 = 12.0;
const ROW: f64 = 22.0;
const TITLE_SIZES: [f64; 3] = [19.0, 16.0, 13.0];

/// A small drawing, and what it stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// Words before the sample, such as the low end of a scale.
    pub lead: String,
    pub sample: Scene,
    pub name: String,
}

impl Key {
    /// `draw` is given a scene that is this wide and [`SAMPLE_HEIGHT`] high.
    pub fn new(name: &str, width: f64, draw: &dyn Fn(&mut Scene)) -> Self {
        let mut sample = Scene::new((width, SAMPLE_HEIGHT), &Ruler::default());
        draw(&mut sample);
        Self { lead: String::new(), sample, name: name.into() }
    }

    fn view(&self) -> Html {
        html! { <li>{ &self.lead }{ self.sample.view() }{ &self.name }</li> }
    }
}

pub fn legend(keys: &[Key]) -> Html {
    html! { <ul class="legend">{ for keys.iter().map(Key::view) }</ul> }
}

/// The top of an exported figure: white, with the title, the legend and a caption.
pub struct Heading {
    scene: Scene,
}

impl Heading {
    pub const MARGIN: f64 = 24.0;

    pub fn new(title: &str, keys: &[Key], caption: Option<&str>, width: f64, ruler: &Ruler) -> Self {
        let (mut scene, room) = (Scene::new((width, f64::INFINITY), ruler), width - 2.0 * Self::MARGIN);
        let size = TITLE_SIZES.into_iter().find(|&size| ruler.width(title, size) <= room).unwrap_or(TITLE_SIZES[2]);
        scene.text(&ruler.cut(title, size, room), (Self::MARGIN, 28.0), Font::new(size, Colour::Text, Anchor::Start));
        let font = |anchor| Font::new(TEXT_SIZE, Colour::Text, anchor);
        let (mut x, mut y) = (f64::INFINITY, 36.0);
        for Key { lead, sample, name } in keys {
            let lead_width = if lead.is_empty() { 0.0 } else { ruler.width(lead, TEXT_SIZE) + 6.0 };
            let key_width = lead_width + sample.size.0 + 6.0 + ruler.width(name, TEXT_SIZE);
            if x + key_width > width - Self::MARGIN {
                (x, y) = (Self::MARGIN, y + ROW);
            }
            if !lead.is_empty() {
                scene.text(lead, (x + lead_width - 6.0, y), font(Anchor::End));
            }
            scene.paste(sample, (x + lead_width, y - SAMPLE_HEIGHT / 2.0));
            scene.text(name, (x + lead_width + sample.size.0 + 6.0, y), font(Anchor::Start));
            x += key_width + 16.0;
        }
        for line in caption.iter().flat_map(|caption| ruler.wrap(caption, TEXT_SIZE, room)) {
            y += ROW;
            scene.text(&line, (Self::MARGIN, y), Font::new(TEXT_SIZE, Colour::Muted, Anchor::Start));
        }
        scene.size.1 = y + 18.0;
        Self { scene }
    }

    /// The size of a drawing that fills the rest of a sheet this high.
    pub fn room(&self, height: f64) -> Point {
        (self.scene.size.0 - 2.0 * Self::MARGIN, height - self.scene.size.1 - Self::MARGIN / 2.0)
    }

    /// The whole sheet, with `drawing` centred below.
    pub fn above(self, drawing: &Scene) -> Scene {
        let (width, top) = self.scene.size;
        let mut sheet = Scene::new((width, (top + drawing.size.1 + Self::MARGIN / 2.0).round()), &drawing.ruler);
        sheet.block((0.0, 0.0), sheet.size, Colour::Paper.opaque());
        sheet.paste(&self.scene, (0.0, 0.0));
        sheet.paste(drawing, (((width - drawing.size.0) / 2.0).round(), top));
        sheet
    }
}
