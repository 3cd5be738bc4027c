//! Keeps the group's accent colour readable. The formulas are those of WCAG 2.

/// Red, green and blue, each from 0 to 255.
type Rgb = [f64; 3];

/// A little above the 4.5 that WCAG AA asks of text.
const LEAST_CONTRAST: f64 = 4.6;
/// The way from a colour to black or to white is tried in so many steps.
const STEPS: u8 = 50;
const BLACK: f64 = 0.0;
const WHITE: f64 = 255.0;

/// The colour as "#rrggbb", darkened or lightened until it can be read on the background.
pub fn readable(colour: [u8; 3], background: [u8; 3]) -> String {
    let behind = brightness(background.map(f64::from));
    let towards = if behind > 0.5 { BLACK } else { WHITE };
    for step in 0..=STEPS {
        let candidate = mixed(colour.map(f64::from), towards, step);
        let own = brightness(candidate);
        if (own / behind).max(behind / own) >= LEAST_CONTRAST {
            return hex(candidate);
        }
    }
    hex([towards; 3])
}

/// The colour after `step` of the [`STEPS`] towards black or white.
fn mixed(colour: Rgb, towards: f64, step: u8) -> Rgb {
    colour
        .map(|channel| (channel + (towards - channel) * f64::from(step) / f64::from(STEPS)).round())
}

/// The relative luminance plus 0.05. The contrast of two colours is the ratio of these.
fn brightness(colour: Rgb) -> f64 {
    let [red, green, blue] = colour.map(linear);
    0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
}

/// An sRGB channel as an amount of light, from 0 to 1.
fn linear(channel: f64) -> f64 {
    let share = channel / WHITE;
    if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
}

fn hex(colour: Rgb) -> String {
    let [red, green, blue] = colour.map(|channel| channel as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
