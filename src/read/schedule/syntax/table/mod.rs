//! Any kind of table as rows, and the runs of rows that share a header.

pub mod choices;
mod columns;
pub mod delimited;
pub mod form;
pub mod header;
pub mod html;
pub mod library;
mod ods;
pub mod pipe;
pub mod ragged;
pub mod repeated_dates;
pub mod row;
pub mod sections;
pub mod sheet;
pub mod voters;
pub mod workbook;
mod xlsx;
mod xlsx_formatting;
