//! What sources claim (records, meetings, documents) and what is made of it (the catalog).

mod catalog;
mod claims;
mod document;
mod extras;
mod meeting;
mod mention;
mod public;
mod record;
mod term;
mod urls;
mod work;

pub use catalog::*;
pub use claims::*;
pub use document::*;
pub use extras::*;
pub use meeting::*;
pub use mention::*;
pub use public::*;
pub use record::*;
pub use term::*;
pub use urls::*;
pub use work::*;
