//! YAML, TOML, JSON and the literals of scripts, each as a tree of text.

pub mod node;
pub mod script;
mod script_tokens;
pub mod toml_tree;
pub mod yaml;
