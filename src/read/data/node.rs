//! The values of a data file, whatever its syntax. All are text: `2101.00010` is no number.

/// A value, with the line that it starts on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub line: usize,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Empty for null.
    Text(String),
    List(Vec<Node>),
    /// In the file's order.
    Map(Vec<(String, Node)>),
}

impl Default for Value {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

/// Why a file cannot be read.
#[derive(Debug)]
pub struct Broken {
    pub line: usize,
    pub cause: String,
}

impl Node {
    /// Trimmed. `None` for an empty text, a list or a map.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) if !text.trim().is_empty() => Some(text.trim()),
            _ => None,
        }
    }

    /// A map's keys and values. Any other value has none.
    pub fn pairs(&self) -> &[(String, Self)] {
        if let Value::Map(pairs) = &self.value { pairs } else { &[] }
    }

    /// Its items, or else itself as the only one.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The value of a key, in upper or lower case.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.pairs().iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, node)| node)
    }
}
