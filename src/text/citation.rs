//! Finds the title in a citation that was pasted whole.

/// The title, if the text is in one of the usual styles.
pub fn title(text: &str) -> Option<&str> {
    // Marn, Ida, et al. "Tides of an inner sea." Sea Letters (2020).
    let quoted =
        pattern!(r#"^\p{Lu}[^"“”:]*(?:et al\.?,?|[.,)]) ["“](?<title>[^"“”]{12,}?)[.,]?["”]"#);
    // Marn, I., & Luo, W. (2020). Tides of an inner sea. Sea Letters, 3.
    let year_first = pattern!(
        r"^\p{Lu}[^():]*(?:\p{Lu}\.|et al\.?),? \(?(?:19|20)[0-9]{2}[a-z]?(?:, \w+)?\)?[.,:]? (?<title>.{12,}?)(?:\. |\.?$|(?<mark>[?!]) )"
    );
    // Marn I, Luo WK. Tides of an inner sea. Sea Letters. 2020.
    let initials_last = pattern!(
        r"^(?:[\p{L}'’ -]+ \p{Lu}{1,3}, )*(?:[\p{L}'’ -]+ \p{Lu}{1,3}|et al)\. (?<title>.{12,}?)(?:\.$|(?:\.|(?<mark>[?!])) )"
    );
    // Ida Marn, Wen Luo, and Odo Brell. 2020. Tides of an inner sea. In Sea Letters.
    let full_names = pattern!(
        r"^(?:(?:\p{Lu}[\p{L}.'’-]* ?){1,4}(?:, and |, | and |, & ))+(?:(?:\p{Lu}[\p{L}.'’-]* ){1,3}\p{Lu}[\p{L}'’-]+|et al)\. (?:\(?(?:19|20)[0-9]{2}\)?\.? )?(?<title>\p{Lu}.{11,}?)(?:\. |\.?$|(?<mark>[?!]) )"
    );
    let styles = [quoted, year_first, initials_last, full_names];
    let found = styles.into_iter().find_map(|style| style.captures(text))?;
    let title = found.name("title")?;
    Some(&text[title.start()..found.name("mark").map_or(title.end(), |mark| mark.end())])
}

#[cfg(test)]
mod tests {
    use super::title;

    #[test]
    fn each_style_gives_its_title() {
        for text in [
            "Marn, Ida, et al. \"Tides of an inner sea.\" Sea Letters (2020).",
            "Marn, I., & Luo, W. K. (2020). Tides of an inner sea. Sea Letters, 3(1).",
            "Marn I, Luo WK. Tides of an inner sea. Sea Letters. 2020 Jan 15;38(2).",
            "Ida Marn, Wen K. Luo, and Odo Brell. 2020. Tides of an inner sea. In Sea Letters.",
        ] {
            assert_eq!(title(text), Some("Tides of an inner sea"), "{text}");
        }
        assert_eq!(title("Tides of an inner sea. Part two of the story"), None);
        assert_eq!(title("On the \"tides of an inner sea\" problem"), None);
    }
}
