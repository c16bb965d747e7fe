//! A look over the whole file, which only odd files need.

use std::collections::HashSet;

use alula_xfile::{Event, Names, Reader, Result};

use super::{Named, kind::Kind};

pub(super) struct Survey<'a> {
    /// How many closing braces the file lacks. Negative if it has too many.
    pub(super) missing_braces: isize,
    /// The named objects, each with a reader at its first value.
    objects: Vec<(Kind, Reader<'a>)>,
    names: Names<'a, usize>,
    referenced_offsets: HashSet<usize>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(mut reader: Reader<'a>) -> Result<Self> {
        let (mut missing_braces, mut objects, mut labels, mut references) = (0, Vec::new(), Vec::new(), Vec::new());
        let mut skipping = Skipping::default();
        while let Some(event) = reader.next_event()? {
            match event {
                Event::Open { template, label } => {
                    let kind = Kind::of(&template);
                    missing_braces += isize::from(kind.is_some() || !skipping.skip_unknown(&mut reader)?);
                    if let Some(kind) = kind.filter(|_| label != "".into()) {
                        labels.push((label, reader.offset(), objects.len()));
                        objects.push((kind, reader.clone()));
                    }
                }
                Event::Template(name) => skipping.skip_template(&mut reader, &name)?,
                Event::Reference(label) => references.push((label, reader.offset())),
                Event::Close => missing_braces -= 1,
            }
        }
        let names: Names<usize> = labels.into_iter().collect();
        let referenced = references.iter().filter_map(|(label, offset)| names.find(label, *offset));
        let referenced_offsets = referenced.map(|index| objects[index].1.offset()).collect();
        Ok(Self { missing_braces, objects, names, referenced_offsets })
    }

    pub(super) fn find(&self, reference: &Named<'_>) -> Option<(Kind, Reader<'a>)> {
        self.names.find(&reference.label, reference.offset).map(|index| self.objects[index].clone())
    }

    /// Whether some reference means the object whose values start at `offset`.
    pub(super) fn is_referenced(&self, offset: usize) -> bool {
        self.referenced_offsets.contains(&offset)
    }
}

/// Passes over what a model has no use for, without losing the rest of the file to a missing brace in it.
#[derive(Default)]
pub(super) struct Skipping {
    /// Set once a skip has run off the end, so that a file cannot ask for that over and over.
    braces_are_missing: bool,
}

impl Skipping {
    /// Returns `false`, having read nothing, if the object is never closed.
    pub(super) fn skip_unknown(&mut self, reader: &mut Reader<'_>) -> Result<bool> {
        let mut ahead = reader.clone();
        self.braces_are_missing = self.braces_are_missing || !ahead.skip_object()?;
        if !self.braces_are_missing {
            *reader = ahead;
        }
        Ok(!self.braces_are_missing)
    }

    pub(super) fn skip_template(&mut self, reader: &mut Reader<'_>, name: &str) -> Result<()> {
        if self.skip_unknown(reader)? { Ok(()) } else { reader.template(name).map(drop) }
    }
}
