//! Taking a title or a name out of a line must not leave a torn line in the notes.

use crate::club::{Club, columns};
use crate::corrections::listing;

/// The first session's page and all sessions' remarks, for six entries of one form.
fn first_session(entry: &str) -> (String, String) {
    let club = Club::new(&[("README.md", &listing("# Journal club", entry))]);
    club.run("build").exits(0);
    let remarks = columns(&club.catalog()["sessions"], "remarks").concat();
    (club.page("sessions/2019-03-05/"), remarks)
}

#[test]
fn a_citation_keeps_its_title() {
    for citation in [
        "Pell, J. (2019). \"TITLE\" _Sea Letters_ 113:4, 10-15. https://doi.org/10.5555/%d",
        "Paper: Pell, A., & Roy, C. (2019). TITLE. Sea Letters, 3(2), 1-9. https://doi.org/10.5555/%d",
        "A. Pell and C. Roy, \"[TITLE](https://doi.org/10.5555/%d),\" Sea Letters, 2019.",
    ] {
        let (page, _) = first_session(&format!("## %Y-%m-%d\nSpeaker: NAME\n\n{citation}\n"));
        let notes = page.split("prose note").nth(1).unwrap().split("</article>").next().unwrap();
        assert!(notes.contains("Tides") && notes.contains("Sea Letters"), "{citation}: {notes}");
    }
}

#[test]
fn a_line_that_names_the_presenter_keeps_the_name() {
    let (page, _) = first_session("## %Y-%m-%d\nTitle: TITLE\n\nSlides prepared by NAME\n");
    assert!(page.contains("Slides prepared by Ida Marn"), "{page}");
}

#[test]
fn items_under_data_are_notes() {
    let items = "### Data\n- 89 items in all\n- From 25,000 to more than 60,000 gauges\n";
    let (page, remarks) = first_session(&format!("## %Y-%m-%d\nTitle: TITLE\nBy: NAME\n\n{items}"));
    assert!(page.contains("89 items in all") && page.contains("60,000 gauges"), "{page}");
    assert_eq!(remarks, "");
}

#[test]
fn left_over_words_are_a_remark_only_if_they_are_a_notice() {
    let (page, remarks) = first_session("- %Y-%m-%d: TITLE - NAME - on AREA");
    assert!(page.contains("Coastal physics and flows"), "{page}");
    assert_eq!(remarks, "");
    let text = listing("# Journal club", "- %Y-%m-%d: TITLE - NAME");
    let club = Club::new(&[("README.md", &text.replace("Odo Brell", "Odo Brell - room changed"))]);
    assert_eq!(columns(&club.catalog()["sessions"], "remarks").concat(), "room changed");
}

#[test]
fn a_private_callout_goes_and_any_other_keeps_its_title() {
    let callouts = ":::info Attendees\nHush Marn, Wen Luo\n:::\n\nBring a pencil.\n\n:::tip Paper\nRead it twice.\n:::\n";
    let folded = "Attendees:\n:::details Show all\n- Hush Marn\n- Wen Luo\n:::\n";
    let (page, _) =
        first_session(&format!("## %Y-%m-%d\nTitle: TITLE\nSpeaker: NAME\n\n{callouts}\n{folded}"));
    assert!(!page.contains("Hush") && page.contains("Bring a pencil."), "{page}");
    assert!(page.contains("<strong>Paper</strong>") && !page.contains("papers/read"), "{page}");
}
