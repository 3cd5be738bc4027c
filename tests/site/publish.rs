//! `publish`, to a remote in a folder.

use crate::club::{Club, article};
use crate::repository::Repository;

fn started() -> Repository {
    let club = Club::new(&[
        ("site.toml", "timezone = 'UTC'"),
        (".gitignore", "/public\n*.ics\n"),
        (".gitattributes", "* text=auto\n"),
        ("content/a.bib", &article("Tides", "")),
        ("content/term.csv", "Date,Paper\n2026-03-03,Tides\n"),
        ("static/.well-known/security.txt", "Contact"),
    ]);
    club.run("build").exits(0);
    std::fs::remove_dir_all(club.path("public")).unwrap();
    Repository::new(club)
}

#[test]
fn publish_pushes_the_site_alone_and_leaves_the_checkout_as_it_is() {
    let repository = started();
    let club = &repository.club;
    club.write("staged.txt", "hush");
    repository.shell("git add staged.txt");
    let checkout = || {
        let mut files = club.tree("");
        files.retain(|name, _| !name.starts_with(".git/") || name == ".git/index");
        (files, repository.shell("git branch; git stash list"))
    };
    let before = checkout();
    let done = club.run("publish").without_warnings().says("\"Deploy from a branch\"");
    assert_eq!(done.stdout, "https://seas.github.io/club/\n");
    done.says("https://github.com/Seas/club/settings/pages");
    assert_eq!(checkout(), before);

    club.run("build --base-url https://seas.github.io/club/ --published static").exits(0);
    let mut built = club.tree("public");
    built.remove(".paperclub-busy");
    built.insert(".nojekyll".to_owned(), Vec::new());
    repository.shell("mkdir ~/site; git -C ~/remote archive gh-pages | tar -xC ~/site");
    assert_eq!(repository.home.tree("site"), built);

    club.run("publish").exits(0).says("has this site already");
    club.write("content/a.bib", article("Tides", "") + &article("Reefs", ""));
    club.run("publish")
        .exits(0)
        .says("not committed, from 1 file such as content/a.bib")
        .says("Commit paperclub.lock");
    assert_eq!(repository.remote("rev-list --count gh-pages"), "2");
}

#[test]
fn a_domain_gives_the_address_and_stays() {
    let repository = started();
    let club = &repository.club;
    club.run("publish").exits(0);
    repository.shell(&Repository::edit_elsewhere("gh-pages", "printf club.lab.example > CNAME"));
    assert_eq!(club.run("publish").exits(0).stdout, "https://club.lab.example/\n");
    assert_eq!(repository.remote("show gh-pages:CNAME"), "club.lab.example");
    assert!(
        repository.remote("show gh-pages:sitemap.xml").contains("https://club.lab.example/papers/")
    );
    assert_eq!(repository.remote("rev-list --count gh-pages"), "3");

    club.write("CNAME", "old.lab.example\r\n");
    assert_eq!(club.run("publish --branch site").exits(0).stdout, "https://old.lab.example/\n");
    assert_eq!(repository.remote("show site:CNAME"), "old.lab.example");
    club.write("static/CNAME", "https://new.lab.example/club");
    club.run("publish").exits(1).says("is not one domain");
}

#[test]
fn a_branch_with_anything_else_in_it_is_refused() {
    let repository = started();
    let club = &repository.club;
    club.run("publish").exits(0);
    repository.shell(&Repository::edit_elsewhere("gh-pages", "echo Mine > papers/slides.txt"));
    repository.shell("git push -q origin main:old; git branch unpushed");
    let before = repository.remote("for-each-ref");
    for (line, cause) in [
        ("publish", "such as `papers/slides.txt`"),
        ("publish --branch old --force", "`old` on origin holds files"),
        ("publish --branch unpushed", "`unpushed` here holds files"),
        ("publish --branch main", "holds the site's sources"),
        ("publish --branch a:b", "cannot be the name of a branch"),
        ("publish --remote lab", "no remote called `lab`"),
    ] {
        club.run(line).exits(1).says(cause);
    }
    assert_eq!(repository.remote("for-each-ref"), before);
    Club::new(&[]).run("publish").exits(1).says("git init");
}

#[test]
fn a_push_that_lost_a_race_is_made_again_and_a_refused_one_fails() {
    let repository = started();
    let club = &repository.club;
    club.run("publish").exits(0);
    club.write("content/b.bib", article("Reefs", ""));
    Repository::race(club, &Repository::edit_elsewhere("gh-pages", "echo lab.example > CNAME"));
    assert_eq!(
        club.run("publish").exits(0).says("was changed by someone else").stdout,
        "https://lab.example/\n"
    );
    assert_eq!(repository.remote("rev-list --count gh-pages"), "3");

    Repository::hook(&repository.home, "remote/hooks/pre-receive", "echo Protected; exit 1");
    club.write("content/c.bib", article("Dunes", ""));
    let lock = club.read("paperclub.lock");
    club.run("publish").exits(1).says("Protected");
    assert_eq!(club.read("paperclub.lock"), lock);
}

#[test]
fn a_file_that_github_would_refuse_is_named_before_the_push() {
    let repository = started();
    let recording = std::fs::File::create(repository.club.path("static/talk.mp4")).unwrap();
    recording.set_len((100 << 20) + 1).unwrap();
    repository.club.run("publish").exits(1).says("no file over 100 MiB").says("`talk.mp4`");
    assert_eq!(repository.remote("branch --list gh-pages"), "");
}
