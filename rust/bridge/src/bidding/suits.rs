//! The letters that stand for suits in a system.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// Some of the four suits, which are numbered from clubs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuitSet(u8);

impl SuitSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);
    pub const MAJORS: Self = Self(0b1100);

    /// Empty for no trump, which is 4.
    pub fn only(strain: usize) -> Self {
        Self(1 << strain) & Self::ALL
    }

    pub fn of(holds: impl Fn(usize) -> bool) -> Self {
        Self((0..4).map(|suit| u8::from(holds(suit)) << suit).sum())
    }

    pub fn contains(self, suit: usize) -> bool {
        self.0 >> suit & 1 != 0
    }

    /// From spades down.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).rev().filter(move |&suit| self.contains(suit))
    }
}

impl BitOr for SuitSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for SuitSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for SuitSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for SuitSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0) & Self::ALL
    }
}

/// The variables come first, then the groups, and then the suits themselves.
const LETTERS: &str = "MWmworxyznuUeCDHS";
const VARIABLES: usize = 10;
const SUITS: usize = 13;

/// One of [`LETTERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter(u8);

impl Letter {
    const NEW: Self = Self(9);
    const UNBID: Self = Self(10);

    pub fn read(text: &str) -> Option<Self> {
        LETTERS.find(text).filter(|_| text.len() == 1).map(|place| Self(place as u8))
    }

    /// Whether it stands for whichever suit fits.
    pub fn is_variable(self) -> bool {
        usize::from(self.0) < VARIABLES
    }

    /// Whether it stands for several suits at once.
    pub fn is_group(self) -> bool {
        (VARIABLES..SUITS).contains(&self.0.into())
    }
}

/// The suits that each letter stands for. No two variables are the same suit.
#[derive(Clone, Copy, Debug)]
pub struct Suits([SuitSet; LETTERS.len()]);

impl Suits {
    /// No variable is bound yet.
    pub fn new(ours: SuitSet, theirs: SuitSet) -> Self {
        let unbid = !(ours | theirs);
        let mut sets = [SuitSet::NONE; LETTERS.len()];
        sets[VARIABLES..SUITS].copy_from_slice(&[unbid, unbid & SuitSet::MAJORS, theirs & !ours]);
        sets[SUITS..].copy_from_slice(&[0, 1, 2, 3].map(SuitSet::only));
        Self(sets)
    }

    pub fn get(&self, letter: Letter) -> SuitSet {
        self.0[usize::from(letter.0)]
    }

    /// The suits that a variable or a suit's own letter may still stand for.
    pub fn choices(&self, letter: Letter) -> SuitSet {
        if self.get(letter) != SuitSet::NONE {
            return self.get(letter);
        }
        let taken = self.0[..VARIABLES].iter().fold(SuitSet::NONE, |all, &set| all | set);
        !taken
            & match letter {
                Letter(0 | 1) => SuitSet::MAJORS,
                Letter(2 | 3) => !SuitSet::MAJORS,
                Letter::NEW => self.get(Letter::UNBID),
                _ => SuitSet::ALL,
            }
    }

    pub fn with(mut self, letter: Letter, suit: usize) -> Self {
        self.0[usize::from(letter.0)] = SuitSet::only(suit);
        self
    }

    /// The text with a suit's name in place of each `{letter}`.
    pub fn spell(&self, text: &str) -> String {
        (0..VARIABLES).fold(text.into(), |text: String, place| match self.0[place].iter().next() {
            Some(suit) => text.replace(
                &format!("{{{}}}", &LETTERS[place..=place]),
                ["clubs", "diamonds", "hearts", "spades"][suit],
            ),
            None => text,
        })
    }
}
