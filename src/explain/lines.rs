//! The text of the report, as it is written.

/// Indented lines.
#[derive(Default)]
pub struct Report(String);

impl Report {
    /// Adds a text, with each of its lines indented by `depth` steps.
    pub fn line(&mut self, depth: usize, text: impl AsRef<str>) {
        let indent = "  ".repeat(depth);
        for line in text.as_ref().split('\n') {
            // It quotes the user's files, which must not steer the terminal.
            let line = line.replace(char::is_control, " ");
            self.0 += format!("{indent}{line}").trim_end();
            self.0.push('\n');
        }
    }

    /// How many bytes have been written.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The text, without the blank line that sets off its first heading.
    pub fn finish(self) -> String {
        self.0.trim_start().to_owned()
    }
}
