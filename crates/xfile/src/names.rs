//! How objects are named, and which one a reference means.

use std::borrow::Cow;

use crate::Guid;

/// The name and identifier of an object, or of the object that a reference means. Either may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label<'a> {
    /// May be empty.
    pub name: Cow<'a, str>,
    /// Rare in real files.
    pub guid: Option<Guid>,
}

impl Label<'_> {
    /// The same label, borrowing nothing.
    pub fn into_owned(self) -> Label<'static> {
        Label { name: self.name.into_owned().into(), guid: self.guid }
    }

    /// Whether a name can be written in a text file.
    pub(crate) fn is_plain_name(name: &str) -> bool {
        !name.is_empty() && name.chars().all(Self::is_name_character)
    }

    /// Whether a character may be part of a name in a text file: a letter, a digit, `_`, `-` or `.`.
    pub fn is_name_character(character: char) -> bool {
        character.is_alphanumeric() || matches!(character, '_' | '-' | '.')
    }

    /// The same label, borrowing this one's name.
    pub fn as_borrowed(&self) -> Label<'_> {
        Label { name: Cow::Borrowed(&self.name), guid: self.guid }
    }
}

impl<'a, S: Into<Cow<'a, str>>> From<S> for Label<'a> {
    fn from(name: S) -> Self {
        Self { name: name.into(), guid: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    /// A GUID, or a digest of `name` that settles most comparisons.
    number: Guid,
    name: Cow<'a, str>,
}

/// What a label can be found by, the surer key first.
fn keys(Label { name, guid }: Label<'_>) -> impl Iterator<Item = Key<'_>> {
    let digest = name.bytes().fold(0_u64, |digest, byte| digest.rotate_left(7) ^ u64::from(byte));
    let by_name = (!name.is_empty()).then_some(Key { number: Guid(digest.into()), name });
    guid.map(|guid| Key { number: guid, name: "".into() }).into_iter().chain(by_name)
}

/// Finds what references mean. Collect it from each object's label, its position in the file, and a value of your own.
#[derive(Clone, Debug)]
pub struct Names<'a, T> {
    sorted: Vec<(Key<'a>, usize, T)>,
}

impl<T: Copy> Names<'_, T> {
    /// The object that a reference at `position` means. Names repeat in real files, so that is the nearest one before
    /// it, or else the nearest after.
    pub fn find(&self, label: &Label<'_>, position: usize) -> Option<T> {
        self.neighbours(label, position).next()
    }

    /// The nearest object with this label before `position`, then the nearest after it.
    pub fn neighbours(&self, label: &Label<'_>, position: usize) -> impl Iterator<Item = T> {
        keys(label.as_borrowed()).flat_map(move |key| {
            let after = self.sorted.partition_point(|entry| (&entry.0, entry.1) < (&key, position));
            let nearest = &self.sorted[after.saturating_sub(1)..self.sorted.len().min(after + 1)];
            nearest.iter().filter(move |entry| entry.0 == key).map(|entry| entry.2)
        })
    }
}

impl<'a, T: Copy> FromIterator<(Label<'a>, usize, T)> for Names<'a, T> {
    fn from_iter<I: IntoIterator<Item = (Label<'a>, usize, T)>>(objects: I) -> Self {
        let objects = objects.into_iter();
        let mut sorted = Vec::with_capacity(objects.size_hint().0);
        for (label, position, value) in objects {
            keys(label).for_each(|key| sorted.push((key, position, value)));
        }
        sorted.sort_unstable_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
        Self { sorted }
    }
}
