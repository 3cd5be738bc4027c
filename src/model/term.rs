//! The half-years into which the schedule is divided.

use jiff::civil::Date;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub first_day: Date,
}

impl Term {
    pub fn of(date: Date) -> Self {
        let month = if date.month() <= 6 { 1 } else { 7 };
        Self { first_day: jiff::civil::date(date.year(), month, 1) }
    }

    /// 1 or 2.
    pub fn half(self) -> i8 {
        self.first_day.month() / 6 + 1
    }
}
