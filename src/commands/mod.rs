//! One file a command. They wire the pipeline to the host.

mod add;
mod address;
mod announce;
mod build;
mod check;
mod explain;
mod export;
mod fetch;
mod follow;
mod init;
mod plan;
mod publish;
mod readme;
mod report;
mod schedule_file;
mod serve;
mod survey;
mod syllabus;
mod watch;
mod workflows;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::cli::{self, Command};
use crate::diagnostic::Outcome;
use crate::host::{disk, terminal};
use crate::pipeline::{Pipeline, Settings};

pub fn run(command: Command) -> Outcome<ExitCode> {
    let succeeded = match command {
        Command::Build(arguments) => build::run(&arguments).map(|()| true),
        Command::Publish(arguments) => publish::run(&arguments).map(|()| true),
        Command::Serve(arguments) => serve::run(&arguments).map(|()| true),
        Command::Watch(arguments) => watch::run(&arguments).map(|()| true),
        Command::Check(arguments) => check::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments).map(|()| true),
        Command::Export(arguments) => export::run(&arguments).map(|()| true),
        Command::Init(arguments) => init::run(arguments).map(|()| true),
        Command::Add(arguments) => add::run(&arguments),
        Command::Fetch(arguments) => fetch::run(&arguments),
        Command::Plan(arguments) => plan::run(&arguments).map(|()| true),
        Command::Announce(arguments) => announce::run(&arguments).map(|()| true),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut cli::Cli::command(), "paperclub", &mut script);
            terminal::print(&String::from_utf8_lossy(&script)).map(|()| true)
        }
    }?;
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl cli::Site {
    fn pipeline(&self, settings: Settings) -> Outcome<Pipeline> {
        Pipeline::new(self.site.as_slice(), Settings { today: self.today.date, ..settings })
    }
}

impl cli::Destination {
    fn settings(&self) -> Settings {
        Settings {
            // Now, since `watch` may outlive the folder that it was started in.
            output: self.output.as_deref().map(disk::real_path),
            base_url: self.base_url.clone(),
            ..Settings::default()
        }
    }
}
