//! Turns the arguments that several commands share into a pipeline and its settings.

use crate::cli;
use crate::diagnostic::Outcome;
use crate::host::disk;
use crate::pipeline::{Pipeline, Settings};

impl cli::Site {
    /// For this site, with `--today` added to the settings.
    pub(super) fn pipeline(&self, settings: Settings) -> Outcome<Pipeline> {
        Pipeline::new(self.site.as_slice(), Settings { today: self.today.date, ..settings })
    }
}

impl cli::Destination {
    pub(super) fn settings(&self) -> Settings {
        Settings {
            // Now, since `watch` may outlive the folder that it was started in.
            output: self.output.as_deref().map(disk::real_path),
            base_url: self.base_url.clone(),
            ..Settings::default()
        }
    }
}
