//! Templates, which say what an object's values mean.

use std::{collections::HashMap, sync::LazyLock};

use crate::{Document, Guid, Label};

/// The layout of one type of object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    /// Compared without regard to case.
    pub name: String,
    /// Zero if a hand-written declaration left it out.
    pub guid: Guid,
    /// The fields, in the order of their values.
    pub members: Vec<Member>,
    /// Which children an object may have.
    pub restriction: Restriction,
}

/// A field of a [`Template`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// May be empty.
    pub name: String,
    /// The type of the field, or of each item if it is an array.
    pub kind: MemberType,
    /// One for each dimension of an array, and empty for a single value.
    pub lengths: Vec<Length>,
}

/// The type of a [`Member`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MemberType {
    /// A number or a string.
    Primitive(Primitive),
    /// The fields of the template with this name.
    Template(String),
}

/// The length of an array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Length {
    /// The same in every object.
    Fixed(u32),
    /// The value of an earlier member with this name.
    Member(String),
}

/// Which children an object may have. Real files break these rules, so reading does not enforce them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Restriction {
    /// None.
    #[default]
    Closed,
    /// Any: `[...]`.
    Open,
    /// Objects of these templates: `[Animation]`.
    Only(Vec<Label<'static>>),
}

/// The built-in types, in the order of their binary codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// Unsigned, 16 bits.
    Word,
    /// Unsigned, 32 bits.
    Dword,
    /// A float of the file's width.
    Float,
    /// A float of the file's width.
    Double,
    /// Signed, 8 bits.
    Char,
    /// Unsigned, 8 bits. Also spelled `BYTE`.
    Uchar,
    /// Signed, 16 bits.
    Sword,
    /// Signed, 32 bits.
    Sdword,
    /// Has no value.
    Void,
    /// Text.
    String,
    /// Text.
    Unicode,
    /// Text.
    Cstring,
}

impl Primitive {
    /// Every spelling. The first twelve are in the order of the variants.
    pub(crate) const SPELLINGS: [(&str, Self); 14] = [
        ("WORD", Self::Word),
        ("DWORD", Self::Dword),
        ("FLOAT", Self::Float),
        ("DOUBLE", Self::Double),
        ("CHAR", Self::Char),
        ("UCHAR", Self::Uchar),
        ("SWORD", Self::Sword),
        ("SDWORD", Self::Sdword),
        ("VOID", Self::Void),
        ("STRING", Self::String),
        ("UNICODE", Self::Unicode),
        ("CSTRING", Self::Cstring),
        ("BYTE", Self::Uchar),
        ("LPSTR", Self::String),
    ];

    /// The type's name in a text file.
    pub const fn name(self) -> &'static str {
        Self::SPELLINGS[self as usize].0
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::SPELLINGS.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(name)).map(|entry| entry.1)
    }
}

impl Template {
    /// Whether an object of this template may hold one of the template named `child`.
    pub fn allows(&self, child: &str) -> bool {
        match &self.restriction {
            Restriction::Closed => false,
            Restriction::Open => true,
            Restriction::Only(allowed) => allowed.iter().any(|label| label.name.eq_ignore_ascii_case(child)),
        }
    }
}

/// The templates that a document declares. The standard ones need no declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Templates {
    declared: Vec<Template>,
    by_lowercase_name: HashMap<String, usize>,
}

impl Templates {
    /// The templates of DirectX itself: `Frame`, `Mesh`, `Material` and the rest.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Document> =
            LazyLock::new(|| Document::parse(include_bytes!("standard.x")).expect("the built-in templates are valid"));
        &STANDARD.templates
    }

    /// Adds a template, in place of any with the same name.
    pub fn declare(&mut self, template: Template) {
        let index = *self.by_lowercase_name.entry(template.name.to_ascii_lowercase()).or_insert(self.declared.len());
        match self.declared.get_mut(index) {
            Some(earlier) => *earlier = template,
            None => self.declared.push(template),
        }
    }

    /// The declared templates, in order.
    pub fn declared(&self) -> &[Template] {
        &self.declared
    }

    /// The declared template with this name, or else the standard one.
    pub fn get(&self, name: &str) -> Option<&Template> {
        let name = name.to_ascii_lowercase();
        self.get_declared(&name).or_else(|| Self::standard().get_declared(&name))
    }

    fn get_declared(&self, lowercase_name: &str) -> Option<&Template> {
        self.by_lowercase_name.get(lowercase_name).map(|&index| &self.declared[index])
    }
}
