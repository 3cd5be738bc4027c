//! Dates as people type them. What a single date cannot tell is left open for its table to settle.

use jiff::civil::{Date, Weekday};

use super::fold;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Dmy,
    Mdy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TypedDate {
    pub year: Option<i16>,
    /// Day and month, or as typed while `order_is_open`.
    numbers: (i8, i8),
    pub order_is_open: bool,
    pub weekday: Option<Weekday>,
    /// What else the text holds, such as a time.
    pub rest: String,
}

impl TypedDate {
    pub fn month_and_day(&self, order: Order) -> (i8, i8) {
        let (first, second) = self.numbers;
        if self.order_is_open && order == Order::Mdy { (first, second) } else { (second, first) }
    }

    pub fn in_year(&self, year: i16, order: Order) -> Option<Date> {
        let (month, day) = self.month_and_day(order);
        Date::new(year, month, day).ok()
    }

    pub fn depends_on_order(&self) -> bool {
        self.order_is_open && self.numbers.0 != self.numbers.1
    }

    /// The date, if it needs nothing from its surroundings.
    pub fn complete(&self) -> Option<Date> {
        let read = |order| self.in_year(self.year?, order);
        match (read(Order::Dmy), read(Order::Mdy)) {
            (Some(one), Some(other)) if one != other => None,
            (one, other) => one.or(other),
        }
    }
}

/// English, German, French, Spanish, Italian, Portuguese and Dutch, folded.
const MONTHS: [&str; 12] = [
    "january januar janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz mrz mars marzo marco maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
];

/// The month that a name, or three or more of its first letters, stands for.
pub fn month(word: &str) -> Option<i8> {
    let word = fold::words(word);
    let fits =
        |names: &&str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(&word));
    (1..).zip(MONTHS.iter()).find(|(_, names)| fits(names)).map(|(number, _)| number)
}

pub fn weekday(word: &str) -> Option<Weekday> {
    let word = word.to_lowercase();
    let names =
        ["mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays"];
    let (offset, _) =
        (0..).zip(names).find(|(_, name)| word.len() >= 3 && name.starts_with(&word))?;
    Weekday::from_monday_zero_offset(offset).ok()
}

/// The first plausible year in a text, also inside a word such as "spring2026".
pub fn year_in(text: &str) -> Option<i16> {
    pattern!(r"(?:^|[^0-9])((?:19|20)[0-9]{2})(?:[^0-9]|$)").captures(text)?[1].parse().ok()
}

/// The first date in a text.
pub fn find(text: &str) -> Option<TypedDate> {
    let text = &*pattern!(
        r"(?i)(?:\b(?:week|wk|session|meeting|lecture|talk|room|hall) ?#?|#)[0-9]{1,2}(?:$|[ ,:)])"
    )
    .replace_all(text, " ");
    let forms = [
        pattern!(
            r"\b(?<y>[0-9]{4}) ?[-/.年년–] ?(?<m>[0-9]{1,2}) ?[-/.月월–] ?(?<d>[0-9]{1,2})(?:[日일T]|\b)"
        ),
        pattern!(r"^\s*(?<y>(?:19|20)[0-9]{2})(?<m>[01][0-9])(?<d>[0-3][0-9])\b"),
        pattern!(
            r"\b(?<y>[0-9]{4})[-/ ,]+(?<name>\p{L}{3,})\.?[-/ ]+(?<d>[0-9]{1,2})(?:st|nd|rd|th)?\b"
        ),
        pattern!(
            r"(?:^|[^0-9:])(?<a>[0-9]{1,2}) ?[-/.] ?(?<b>[0-9]{1,2}) ?[-/.] ?(?<y>[0-9]{4}|[0-9]{2})(?:$|[^0-9:])"
        ),
        pattern!(
            r"(?i)\b(?<d>[0-9]{1,2})(?:st|nd|rd|th|er|\.)?[-/ ]*(?:of |de )?(?<name>\p{L}{3,})\.?(?:[-/, ]*(?:de )?(?<y>[0-9]{4})|(?:[-/ ]|,? ['’])(?<yy>[0-9]{2})(?:$|[ ,][^0-9apt–-])|$|[^\p{L}0-9 .]| \D| [0-9]{1,2}(?:[:.h][0-9]| ?[ap]m| ?[-–]| to ))"
        ),
        pattern!(
            r"(?i)\b(?<name>\p{L}{3,})\.?[-/ ]*(?<d>[0-9]{1,2})(?:st|nd|rd|th)?\b(?:[-/, ]+(?<y>[0-9]{4})|(?:[-/]|,? ['’])(?<yy>[0-9]{2})$)?"
        ),
        pattern!(r"(?<m>[0-9]{1,2}) ?[月월] ?(?<d>[0-9]{1,2})[日일]?"),
        pattern!(r"(?:^|[^0-9:./-])(?<a>[0-9]{1,2})[-/.](?<b>[0-9]{1,2})(?:$|[^0-9:/-])"),
    ];
    forms.into_iter().find_map(|form| {
        // A failed match, such as "Tuesday 17", may have used the start of the date.
        let starts =
            text.char_indices().take(80).filter(|(at, _)| *at == 0 || text[..*at].ends_with(' '));
        starts
            .filter_map(|(at, _)| form.captures_at(text, at))
            .find_map(|found| typed(text, &found))
    })
}

fn typed(text: &str, found: &regex::Captures) -> Option<TypedDate> {
    let number = |name: &str| found.name(name).and_then(|part| part.as_str().parse::<i8>().ok());
    let (numbers, order_is_open) = match (number("a"), found.name("name")) {
        (Some(first), _) => ((first, number("b")?), true),
        (_, Some(name)) => ((number("d")?, month(name.as_str())?), false),
        _ => ((number("d")?, number("m")?), false),
    };
    let year =
        found.name("y").or(found.name("yy")).and_then(|year| year.as_str().parse::<i16>().ok());
    let parts = || found.iter().skip(1).flatten();
    let (start, end) =
        (parts().map(|part| part.start()).min()?, parts().map(|part| part.end()).max()?);
    let rest = format!("{} {}", &text[..start], text[end..].trim_start_matches('T'));
    Some(TypedDate {
        year: year
            .map(|year| if year < 100 { year + if year < 70 { 2000 } else { 1900 } } else { year }),
        numbers,
        order_is_open,
        weekday: rest.split(|c: char| !c.is_alphabetic()).find_map(weekday),
        rest,
    })
}

/// A day as spreadsheets count it, which is what a date cell without its format exports.
pub fn from_serial(text: &str) -> Option<Date> {
    let days = text.trim().parse::<i64>().ok().filter(|days| (32_874..=62_000).contains(days))?;
    jiff::civil::date(1899, 12, 30).checked_add(jiff::Span::new().days(days)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_day_agree() {
        for text in [
            "2026-03-17",
            "2026/3/17",
            "20260317",
            "2026年3月17日",
            "2026-03-17T16:00",
            "17.03.2026",
            "3/17/26",
            "17th March, 2026",
            "Tue, 17 Mar 2026 4pm",
            "17-Mar-26",
            "March 17th 2026",
            "Week 3 Mar. 17, 2026",
            "17. März 2026",
            "17 de marzo de 2026",
            "2026 Mar 17",
            "17 Mar 26",
        ] {
            assert_eq!(
                find(text).and_then(|d| d.complete()),
                Some(jiff::civil::date(2026, 3, 17)),
                "{text}"
            );
        }
    }

    #[test]
    fn a_time_or_a_room_is_not_a_year() {
        for text in [
            "17 March 16:00",
            "March 17, 10am",
            "17 Mar 10 am",
            "17/3 (Tuesday) - Hall 4",
            "17.3.",
            "#2 Mar 17",
            "17 Mar 10 - 11am",
        ] {
            let date = find(text).unwrap();
            assert_eq!((date.year, date.month_and_day(Order::Dmy)), (None, (3, 17)), "{text}");
        }
        assert_eq!(find("Week 3"), None);
        assert_eq!(find("03/04/2026").unwrap().complete(), None);
    }
}
