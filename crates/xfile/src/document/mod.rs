//! A whole file as a tree of objects.

mod field;
pub(crate) mod layout;
mod values;

use std::{collections::HashMap, ptr};

pub use self::{
    field::Field,
    values::{Value, Values},
};
use crate::{Event, Header, Label, Names, Result, Source, Templates, limits::MAX_DEPTH};

/// Everything in a file but its comments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// How the file was stored, and how [`Document::to_bytes`] will store it.
    pub header: Header,
    /// The file's own templates.
    pub templates: Templates,
    /// The objects at the top level.
    pub objects: Vec<Object>,
}

/// An instance of a template, whether or not that template is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// The template's name.
    pub template: String,
    /// What references call it.
    pub label: Label<'static>,
    /// Its numbers and strings. [`Document::fields`] gives them their names.
    pub values: Values,
    /// What it holds.
    pub children: Vec<Child>,
}

/// Something that an [`Object`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Child {
    /// An object that is written in place.
    Object(Object),
    /// An object that is written elsewhere. See [`Document::resolver`].
    Reference(Label<'static>),
}

impl Document {
    /// Reads a file in any of the four encodings. Surplus closing braces are ignored, and in text so are missing ones
    /// at the end.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let source = Source::open(bytes)?;
        let mut document = Self { header: source.header(), ..Self::default() };
        let mut reader = source.reader();
        let mut open: Vec<Object> = Vec::new();
        loop {
            if let Some(object) = open.last_mut() {
                while let Some(value) = reader.next_value()? {
                    object.values.push(value);
                }
            }
            match reader.next_event()? {
                Some(Event::Open { .. }) if open.len() == MAX_DEPTH => {
                    return Err(reader.error(format!("objects nest more than {MAX_DEPTH} deep")));
                }
                Some(Event::Open { template, label }) => open.push(Object::new(template, label.into_owned())),
                Some(Event::Template(name)) => document.templates.declare(reader.template(&name)?),
                Some(Event::Reference(label)) => {
                    if let Some(parent) = open.last_mut() {
                        parent.children.push(Child::Reference(label.into_owned()));
                    }
                }
                None if open.is_empty() => return Ok(document),
                None if document.header.encoding.is_binary() => return Err(reader.expected("a closing brace")),
                Some(Event::Close) | None => match (open.pop(), open.last_mut()) {
                    (Some(object), Some(parent)) => parent.children.push(Child::Object(object)),
                    (object, _) => document.objects.extend(object),
                },
            }
        }
    }

    /// Every object at any depth, in the order of the file.
    pub fn all_objects(&self) -> impl Iterator<Item = &Object> {
        self.walk().filter_map(|item| item.ok())
    }

    /// Prepares to follow references.
    pub fn resolver(&self) -> Resolver<'_> {
        let items = || self.walk().enumerate();
        Resolver {
            objects: items()
                .filter_map(|(at, item)| item.ok().map(|object| (object.label.as_borrowed(), at, object)))
                .collect(),
            positions: items()
                .filter_map(|(at, item)| item.err().map(|label| (ptr::from_ref(label).addr(), at)))
                .collect(),
        }
    }

    /// Every object, and as `Err` every reference, in the order of the file.
    fn walk(&self) -> impl Iterator<Item = Result<&Object, &Label<'static>>> {
        let mut pending: Vec<_> = self.objects.iter().rev().map(Ok).collect();
        std::iter::from_fn(move || {
            let item: Result<&Object, _> = pending.pop()?;
            pending.extend(item.iter().flat_map(|object| object.children.iter().rev()).map(|child| match child {
                Child::Object(object) => Ok(object),
                Child::Reference(label) => Err(label),
            }));
            Some(item)
        })
    }
}

impl Object {
    /// An object with no values or children. `label` may be a name, or `""` for none.
    pub fn new(template: impl Into<String>, label: impl Into<Label<'static>>) -> Self {
        Self { template: template.into(), label: label.into(), ..Self::default() }
    }

    /// The same object with these values added.
    #[must_use]
    pub fn with_values<'a>(mut self, values: impl IntoIterator<Item = impl Into<Value<'a>>>) -> Self {
        self.values.extend(values);
        self
    }

    /// The same object with this child added.
    #[must_use]
    pub fn with_child(mut self, child: impl Into<Child>) -> Self {
        self.children.push(child.into());
        self
    }

    /// Whether its template has this name, in any case.
    pub fn is(&self, template: &str) -> bool {
        self.template.eq_ignore_ascii_case(template)
    }
}

impl From<Object> for Child {
    fn from(object: Object) -> Self {
        Self::Object(object)
    }
}

/// Follows the references in a [`Document`].
#[derive(Debug)]
pub struct Resolver<'a> {
    objects: Names<'a, &'a Object>,
    /// Where in the file each reference is, by its address.
    positions: HashMap<usize, usize>,
}

impl<'a> Resolver<'a> {
    /// The object that `child` is or refers to. Of several with one name, that is the nearest before the reference.
    pub fn resolve(&self, child: &'a Child) -> Option<&'a Object> {
        match child {
            Child::Object(object) => Some(object),
            Child::Reference(label) => {
                self.objects.find(label, self.positions.get(&ptr::from_ref(label).addr()).copied().unwrap_or(0))
            }
        }
    }
}
