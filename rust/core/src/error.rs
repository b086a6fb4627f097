//! Every way in which a call can be refused.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a move is not allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// A stable code that is safe to show to every seat.
    pub reason: &'static str,
    /// Words for the acting seat. They name only cards that this seat can see.
    pub message: String,
}

impl Refusal {
    pub fn new(reason: &'static str, message: impl Into<String>) -> Self {
        Self { reason, message: message.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A move that breaks a rule, or that could mean several things.
    Illegal(Refusal),
    /// Text that is no move at all.
    Unreadable(Refusal),
    /// An option, argument or position that cannot be used.
    Option(String),
    /// Cards or a saved game that cannot be read.
    Parse(String),
    /// A sound request that cannot be met now.
    Unable(String),
    /// The caller asked for the work to stop, and knows why.
    Interrupted,
}

impl Error {
    /// Puts words on where a refused move came from before the refusal's own.
    pub fn prefixed(self, context: &str) -> Self {
        let reword =
            |Refusal { reason, message }| Refusal::new(reason, format!("{context} {message}"));
        match self {
            Self::Illegal(refusal) => Self::Illegal(reword(refusal)),
            Self::Unreadable(refusal) => Self::Unreadable(reword(refusal)),
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Illegal(refusal) | Self::Unreadable(refusal) => &refusal.message,
            Self::Option(message) | Self::Parse(message) | Self::Unable(message) => message,
            Self::Interrupted => "The work was interrupted.",
        })
    }
}

impl std::error::Error for Error {}

/// Someone's text, quoted and cut to a length that fits in a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    let dots = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{dots}'", shown.escape_debug())
}

/// "a", "a or b", "a, b or c".
pub fn one_of<T: ToString>(choices: impl IntoIterator<Item = T>) -> String {
    let mut words: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}

/// "1 card", "2 cards".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
