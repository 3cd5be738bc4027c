//! The same library for Zola and Hugo. They get ready-made Markdown and make plainer pages.

use std::path::Path;
use std::process::Command;

use super::library::Paper;
use super::write;

fn html(body: &str) -> String {
    format!("<!DOCTYPE html><meta charset=utf-8><title>Library</title>{body}")
}

/// For each peer on PATH, its name and the command that lacks only the output folder.
pub fn found(scratch: &Path, papers: &[Paper]) -> Vec<(&'static str, Vec<String>)> {
    let is_installed = |name: &str| Command::new(name).arg("--help").output().is_ok();
    let mut peers = Vec::new();
    if is_installed("zola") {
        peers.push(("zola", zola(&scratch.join("zola"), papers)));
    }
    if is_installed("hugo") {
        peers.push(("hugo", hugo(&scratch.join("hugo"), papers)));
    }
    peers
}

fn pages(site: &Path, papers: &[Paper], terms_table: &str, extra_table: &str) {
    for paper in papers {
        let terms = format!(
            "authors = {:?}\nvenues = [{:?}]\nyears = [\"{}\"]",
            paper.authors, paper.venue, paper.year
        );
        let page = format!(
            "+++\ntitle = {:?}\n{terms_table}\n{terms}\n{extra_table}\nbibtex = {:?}\n+++\n",
            paper.title,
            paper.bibtex()
        );
        write(site, &format!("content/papers/{}.md", paper.key), &page);
    }
}

fn zola(site: &Path, papers: &[Paper]) -> Vec<String> {
    let rows = |list: &str| {
        html(&format!(
            "{{% for row in {list} %}}<p><a href=\"{{{{ row.permalink }}}}\">{{{{ row.title }}}}</a> {{{{ row.taxonomies.authors | join(sep=\", \") }}}}{{% endfor %}}"
        ))
    };
    write(
        site,
        "config.toml",
        "base_url = \"https://lab.example/\"\ntaxonomies = [{name = \"authors\"}, {name = \"venues\"}, {name = \"years\"}]\n",
    );
    write(site, "content/papers/_index.md", "+++\nsort_by = \"slug\"\npaginate_by = 100\n+++\n");
    write(site, "templates/index.html", &html(""));
    write(
        site,
        "templates/page.html",
        &html(
            "<h1>{{ page.title }}</h1>{{ page.taxonomies.authors | join(sep=\", \") }}<pre>{{ page.extra.bibtex }}</pre>",
        ),
    );
    write(site, "templates/section.html", &rows("paginator.pages"));
    write(site, "templates/taxonomy_single.html", &rows("term.pages"));
    write(
        site,
        "templates/taxonomy_list.html",
        &html(
            "{% for term in terms %}<a href=\"{{ term.permalink }}\">{{ term.name }}</a>{% endfor %}",
        ),
    );
    pages(site, papers, "[taxonomies]", "[extra]");
    ["zola", "--root", &site.to_string_lossy(), "build", "--output-dir"].map(str::to_owned).to_vec()
}

fn hugo(site: &Path, papers: &[Paper]) -> Vec<String> {
    let settings = "baseURL = \"https://lab.example/\"\ndisableKinds = [\"rss\"]\n[taxonomies]\nauthor = \"authors\"\nvenue = \"venues\"\nyear = \"years\"\n";
    write(site, "hugo.toml", settings);
    write(
        site,
        "layouts/_default/single.html",
        &html(
            "<h1>{{ .Title }}</h1>{{ delimit .Params.authors \", \" }}<pre>{{ .Params.bibtex }}</pre>",
        ),
    );
    write(
        site,
        "layouts/_default/list.html",
        &html(
            "{{ range .Pages }}<p><a href=\"{{ .RelPermalink }}\">{{ .Title }}</a> {{ .Params.authors }}{{ end }}",
        ),
    );
    pages(site, papers, "", "");
    ["hugo", "--quiet", "--source", &site.to_string_lossy(), "--destination"]
        .map(str::to_owned)
        .to_vec()
}
