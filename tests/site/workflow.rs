//! The workflows that `init` writes, and the action's shell steps, against a local git remote.

use crate::club::{Club, PAPERCLUB, finish, is_installed, skip};
use crate::repository::Repository;
use crate::runner::{PROJECT, Runner};
use crate::stand_in::{StandIn, crossref, ok, reply};

const WORKFLOW: &str = ".github/workflows/paperclub.yml";
const TIMER: &str = ".github/workflows/paperclub-timer.yml";
const PAGES: &str = "/api/repos/Seas/club/pages";
const TERM: &str = "Date,Paper\n2026-03-03,10.5555/a\n2026-03-10,10.5555/unknown\n";

/// A new site on the branch `trunk`, with Pages switched on. `None` if the steps cannot run here.
fn group() -> Option<(Repository, StandIn)> {
    if !["git", "timeout", "curl", "jq"].into_iter().all(is_installed) {
        skip("the action's steps need git, timeout, curl and jq");
        return None;
    }
    let mut club = Club::new(&[]);
    let github = StandIn::serving(&mut club);
    github.on("/crossref/works/10.5555/a", &[ok(&crossref("10.5555/a", "Tides"))]);
    github.on(PAGES, &[ok(r#"{"build_type":"workflow","html_url":"https://lab.example/club/"}"#)]);
    let repository = Repository::empty(club, "trunk");
    repository.club.run("init --timezone UTC").exits(0);
    repository.club.write("content/term.csv", TERM);
    repository.club.write("static/.well-known/security.txt", "Contact: the lab");
    repository.push();
    Some((repository, github))
}

#[test]
fn publishing_survives_failed_look_ups_but_not_a_bad_edit() {
    let Some((repository, github)) = group() else { return };
    let mut runner = Runner::new(&repository, &github.url);
    runner.checkout.write("scratch.txt", "from another step");
    runner.run().exits(0).says("::warning::Some look-ups failed");
    let saved = repository.remote("ls-tree -r --name-only trunk");
    assert!(saved.contains("paperclub.lock") && saved.contains("crossref.json"), "{saved}");
    assert!(!saved.contains("scratch.txt"));
    let page = runner.home.read("site/papers/marn-2021-tides/index.html");
    assert!(page.contains("https://lab.example/club/papers/"));
    let hidden: Vec<String> =
        runner.home.tree("site").into_keys().filter(|name| name.starts_with('.')).collect();
    assert_eq!(hidden, [".well-known/security.txt"]);
    assert_eq!(runner.context["steps.build.outputs.deploy"], "true");

    repository.shell(&Repository::edit_elsewhere("trunk", "echo 'title = ' > site.toml"));
    let mut runner = Runner::new(&repository, &github.url);
    runner.run().exits(1).says("site.toml:1");
    assert_eq!(runner.used, ["actions/cache/restore", "actions/cache/save"]);
}

#[test]
fn a_push_that_loses_a_race_is_built_and_made_again() {
    let Some((repository, github)) = group() else { return };
    let mut runner = Runner::new(&repository, &github.url);
    let edit = Repository::edit_elsewhere("trunk", "echo 2026-03-17,Reefs >> content/term.csv");
    let home = repository.home.path("");
    Repository::race(&runner.checkout, &format!("HOME={}; {edit}", home.display()));
    runner.run().exits(0).says("Someone pushed meanwhile");
    assert_eq!(
        repository.remote("log --format=%s trunk"),
        "Update records and paperclub.lock\nOther\nEdit"
    );
    assert!(repository.remote("show trunk:paperclub.lock").contains("sessions/2026-03-17/"));
    assert!(runner.home.read("site/schedule/index.html").contains("Reefs"));
}

#[test]
fn a_protected_branch_loses_no_record_and_no_url() {
    let Some((repository, github)) = group() else { return };
    let only_people = r#"git log -1 --format=%an $3 | grep -q bot && test $1 = refs/heads/trunk && exit 1; exit 0"#;
    Repository::hook(&repository.home, "remote/hooks/update", only_people);
    let publish = || {
        let mut runner = Runner::new(&repository, &github.url);
        let done = runner.run().exits(0);
        (runner.home, done)
    };
    publish().1.says("kept on the branch paperclub-state");
    let kept = repository.remote("ls-tree -r --name-only paperclub-state");
    assert!(kept.lines().all(|name| name == "paperclub.lock" || name.contains("/records/")));

    // The service is down now, and the session moves.
    github.on("/crossref", &[reply(404, "", "")]);
    repository.club.write("content/term.csv", TERM.replace("03-03", "03-04"));
    repository.push();
    let (home, _) = publish();
    assert!(home.read("site/papers/marn-2021-tides/index.html").contains("Tides"));
    assert!(home.read("site/sessions/2026-03-03/index.html").contains("sessions/2026-03-04/"));
    publish();
    assert_eq!(repository.remote("rev-list --count paperclub-state"), "2");

    Repository::hook(&repository.home, "remote/hooks/update", "exit 0");
    publish();
    assert_eq!(repository.remote("branch --format='%(refname:short)'"), "trunk");
    let lock = repository.remote("show trunk:paperclub.lock");
    assert!(lock.contains("sessions/2026-03-03/ -> sessions/2026-03-04/"), "{lock}");
}

#[test]
fn a_site_in_a_subfolder_is_published_though_every_push_is_refused() {
    let Some((repository, github)) = group() else { return };
    repository.shell("mkdir club; git mv site.toml content static club");
    repository.push();
    let in_folder = || Runner::new(&repository, &github.url).with("inputs.site", "club");
    Repository::hook(&repository.home, "remote/hooks/update", "exit 1");
    let mut runner = in_folder();
    runner.run().exits(0).says("::warning::Every push was refused");
    assert!(runner.home.path("site/sessions/2026-03-03/index.html").exists());

    Repository::hook(&repository.home, "remote/hooks/update", "test $1 != refs/heads/trunk");
    in_folder().run().exits(0);
    github.on("/crossref", &[reply(404, "", "")]);
    let mut runner = in_folder();
    runner.run().exits(0);
    assert!(runner.home.read("site/papers/marn-2021-tides/index.html").contains("Tides"));
}

#[test]
fn the_pages_setting_is_checked_before_anything_is_installed() {
    let Some((repository, github)) = group() else { return };
    let serving =
        |branch| ok(&format!(r#"{{"build_type":"legacy","source":{{"branch":"{branch}"}}}}"#));
    for (answer, code, words) in [
        (reply(404, "", "{}"), 1, "::error::GitHub Pages is switched off"),
        (reply(403, "", "{}"), 1, "pages: read"),
        (serving("trunk"), 1, "set Source to \"GitHub Actions\""),
        (serving("gh-pages"), 0, "::warning::Nothing was published"),
    ] {
        github.on(PAGES, &[answer]);
        let mut runner = Runner::new(&repository, &github.url);
        runner.run().exits(code).says(words);
        assert!(runner.used.is_empty() && !runner.home.path(".paperclub").exists());
    }
}

#[test]
fn a_release_binary_is_taken_and_only_its_lack_compiles() {
    let Some((repository, github)) = group() else { return };
    let release = Club::new(&[]);
    Repository::hook(&release, "paperclub", &format!("exec {PAPERCLUB} \"$@\""));
    finish(release.command("tar").args(["-czf", "archive", "paperclub"])).exits(0);
    let target = format!("{}-unknown-linux-gnu", std::env::consts::ARCH);
    github.on_file(
        &format!("/Lab/paperclub/releases/download/v9/paperclub-v9-{target}.tar.gz"),
        &release.tree("")["archive"],
    );
    for (revision, is_compiled) in [("v9", false), ("abc123", true)] {
        let mut runner = Runner::new(&repository, &github.url)
            .with("github.action_repository", "Lab/paperclub")
            .with("github.action_ref", revision);
        runner.checkout.variables.push(("GITHUB_EVENT_NAME".into(), "pull_request".into()));
        let log = runner.run().exits(0).says("Checked").stderr;
        assert_eq!(log.contains("cargo install"), is_compiled, "{log}");
        assert_eq!(repository.remote("rev-list --count trunk"), "1");
    }
}

#[test]
fn the_action_announces_tomorrows_meeting_and_pushes_nothing() {
    let Some((repository, github)) = group() else { return };
    // The action takes the real day, which may change while the test runs.
    let today = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date();
    let days = today.series(jiff::Span::new().days(1)).take(3);
    let rows: String = days.map(|day| format!("{day},10.5555/a\n")).collect();
    repository.club.write("content/term.csv", format!("Date,Paper\n{rows}"));
    repository.push();
    github.on("/hush", &[ok("ok")]);
    let mut runner = Runner::new(&repository, &github.url)
        .with("inputs.task", "announce")
        .with("inputs.chat", "slack")
        .with("inputs.webhook", &format!("{}/hush", github.url));
    assert!(!runner.run().exits(0).stderr.contains("hush"));
    let [post] = &github.posts()[..] else { panic!("not one post") };
    let text = post["text"].as_str().unwrap();
    assert!(
        text.contains("Tides") && text.contains("https://lab.example/club/sessions/"),
        "{text}"
    );
    assert_eq!(repository.remote("rev-list --count trunk"), "2");
}

#[test]
fn init_takes_the_repository_and_its_branch_from_git_and_writes_a_readme() {
    let Some((repository, _)) = group() else { return };
    let settings = repository.club.read("site.toml");
    assert!(settings.contains("repository = \"https://github.com/Seas/club\"\nbranch = \"trunk\""));
    let readme = repository.club.read("README.md");
    assert!(readme.contains("<https://seas.github.io/club/>") && !readme.contains("{{"));

    // Where the whole folder is read, it must not become the home page.
    for settings in [&[][..], &[("site.toml", "")]] {
        let club = Club::new(&[&[("term.csv", TERM)], settings].concat());
        club.run("init").exits(0);
        club.run("build").exits(0);
        assert_eq!(club.path("README.md").exists(), settings.is_empty());
        assert!(club.holding("public", "For the organiser").is_empty());
    }
}

#[test]
fn the_workflow_clones_a_paperclub_that_is_not_on_github_or_says_that_it_lacks_one() {
    let Some((repository, _)) = group() else { return };
    let workflow = yaml_rust2::YamlLoader::load_from_str(&repository.club.read(WORKFLOW)).unwrap();
    let step = workflow[0]["jobs"]["site"]["steps"][1]["run"].as_str().unwrap();
    assert!(repository.shell(&format!("PAPERCLUB_GIT=; {step}")).starts_with("::warning::"));
    // Any repository will do for paperclub's.
    repository.remote("tag v9 trunk");
    repository.shell(&Repository::edit_elsewhere("trunk", "touch later"));
    repository.shell(&format!("PAPERCLUB_GIT=~/remote; PAPERCLUB_REV=v9; {step}"));
    let has = |name: &str| repository.club.path(".paperclub").join(name).exists();
    assert!(has("site.toml") && !has("later"));
}

#[test]
fn an_older_workflow_is_kept_and_gets_no_timer_that_it_cannot_serve() {
    let club = Club::new(&[(WORKFLOW, "on: push")]);
    club.run("init").exits(0).says("run init again");
    assert_eq!(club.read(WORKFLOW), "on: push");
    assert!(!club.path(TIMER).exists());
}

#[test]
fn the_workflows_pass_actionlint() {
    if !is_installed("actionlint") || !is_installed("git") {
        return skip("actionlint or git is not installed");
    }
    for (source, line) in [
        ("https://git.example/paperclub.git", "PAPERCLUB_REV: \"abc123\""),
        ("https://github.com/Lab/paperclub", "uses: Lab/paperclub@abc123"),
    ] {
        let club = Repository::empty(Club::new(&[]), "main").club;
        let flags = format!("--install-from {source} --install-rev abc123 --timezone Asia/Tokyo");
        club.run(&format!("init {flags}")).exits(0);
        assert!(club.read(WORKFLOW).contains(line) && !club.read(WORKFLOW).contains("cron"));
        assert!(club.read(TIMER).contains("cron: \"17 23 * * *\""));
        // With the action at hand, actionlint checks its inputs and outputs too.
        club.write(
            ".paperclub/action.yml",
            std::fs::read(format!("{PROJECT}/action.yml")).unwrap(),
        );
        let done = finish(club.command("actionlint").args([WORKFLOW, TIMER]));
        assert_eq!(done.code, Some(0), "{}", done.stdout);
    }
}
