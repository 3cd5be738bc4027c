//! Runs the shell steps of `action.yml` as a GitHub runner would, in a fresh shallow clone.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;

use yaml_rust2::{Yaml, YamlLoader};

use crate::club::{Club, Done, PAPERCLUB, finish};
use crate::repository::Repository;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Runner {
    pub checkout: Club,
    /// The runner's home and temporary folder.
    pub home: Club,
    /// What `${{ … }}` stands for.
    pub context: BTreeMap<String, String>,
    /// The other actions that were reached.
    pub used: Vec<String>,
}

impl Runner {
    /// `github` is the address of the stand-in for GitHub and its API.
    pub fn new(repository: &Repository, github: &str) -> Self {
        let (mut checkout, home) = (Club::new(&[]), Club::new(&[("bin/.keep", "")]));
        checkout.variables.clone_from(&repository.club.variables);
        let folder = home.path("").display().to_string();
        let branch = repository.remote("branch --show-current");
        let path = format!("{folder}.paperclub/bin:{folder}bin:{}", std::env::var("PATH").unwrap());
        for (name, value) in [
            ("HOME", &*folder),
            ("PATH", &path),
            ("RUNNER_TEMP", &folder),
            ("GITHUB_PATH", &format!("{folder}path")),
            ("GITHUB_OUTPUT", &format!("{folder}output")),
            ("GITHUB_ACTION_PATH", PROJECT),
            ("GITHUB_API_URL", &format!("{github}/api")),
            ("GITHUB_SERVER_URL", github),
            ("GITHUB_REPOSITORY", "Seas/club"),
            ("GITHUB_REF_NAME", &branch),
            ("GITHUB_EVENT_NAME", "push"),
        ] {
            checkout.variables.push((name.to_owned(), value.to_owned()));
        }
        let clone = ["clone", "-q", "--depth", "1", crate::repository::ADDRESS, "."];
        finish(checkout.command("git").args(clone)).exits(0);
        // Compiling takes minutes, so this cargo installs the binary that is being tested.
        symlink(PAPERCLUB, home.path("built-by-cargo")).unwrap();
        let install = "echo \"cargo $*\"; cp -P ~/built-by-cargo ~/.paperclub/bin/paperclub";
        Repository::hook(&home, "bin/cargo", install);
        Self { checkout, home, context: BTreeMap::new(), used: Vec::new() }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.context.insert(name.to_owned(), value.to_owned());
        self
    }

    /// Stops at the first step that fails. The output is that of all steps.
    pub fn run(&mut self) -> Done {
        let source = std::fs::read_to_string(format!("{PROJECT}/action.yml")).unwrap();
        let action = &YamlLoader::load_from_str(&source).unwrap()[0];
        for (name, input) in action["inputs"].as_hash().unwrap() {
            let default = self.expand(input["default"].as_str().unwrap_or_default());
            self.context.entry(format!("inputs.{}", name.as_str().unwrap())).or_insert(default);
        }
        let mut all = Done { code: Some(0), stdout: String::new(), stderr: String::new() };
        for step in action["runs"]["steps"].as_vec().unwrap() {
            if all.code != Some(0) || step["if"].as_str().is_some_and(|test| !self.holds(test)) {
                continue;
            }
            if let Some(other) = step["uses"].as_str() {
                self.used.push(other.split('@').next().unwrap().to_owned());
                continue;
            }
            let done = self.step(step);
            all.code = done.code;
            // Tests look for words in stderr, and GitHub's log mixes the two.
            all.stderr += &(done.stdout + &done.stderr);
        }
        all
    }

    fn step(&mut self, step: &Yaml) -> Done {
        self.home.write("output", "");
        let mut command = self.checkout.command("bash");
        command.args(["-eo", "pipefail", "-c", step["run"].as_str().unwrap()]);
        if let Some(folder) = step["working-directory"].as_str() {
            command.current_dir(self.checkout.path(&self.expand(folder)));
        }
        for (name, value) in step["env"].as_hash().into_iter().flatten() {
            command.env(name.as_str().unwrap(), self.expand(value.as_str().unwrap()));
        }
        let done = finish(&mut command);
        for line in self.home.read("output").lines() {
            let (name, value) = line.split_once('=').unwrap();
            let id = step["id"].as_str().unwrap();
            self.context.insert(format!("steps.{id}.outputs.{name}"), value.to_owned());
        }
        done
    }

    fn value(&self, name: &str) -> String {
        self.context.get(name).cloned().unwrap_or_default()
    }

    fn expand(&self, text: &str) -> String {
        match text.strip_prefix("${{ ") {
            Some(name) => self.value(name.trim_end_matches(" }}")),
            None => text.to_owned(),
        }
    }

    /// Knows comparisons with a string, joined by `&&`.
    fn holds(&self, test: &str) -> bool {
        test.split(" && ").all(|comparison| {
            let words: Vec<&str> = comparison.split(' ').collect();
            (self.value(words[0]) == words[2].trim_matches('\'')) == (words[1] == "==")
        })
    }
}
