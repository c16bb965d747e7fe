//! From a `.x` file to a model. One pass over the file gathers its contents, and references are settled afterwards.

mod animation;
mod assemble;
mod corners;
mod faces;
mod instances;
mod kind;
mod lists;
mod materials;
mod mesh;
mod parser;
mod skin;
mod survey;
mod vertex_data;
mod warnings;
mod winding;

use alula_xfile::{Label, Source};

use crate::{
    Model,
    model::{Cause, FileSource},
};

pub(in crate::model) fn read(bytes: &[u8], files: &dyn FileSource) -> Result<Model, Cause> {
    let source = Source::open(bytes)?;
    assemble::model(parser::parse(&source)?, files)
}

/// A name and where in the file it stands, which decides between objects that share it.
#[derive(Clone, Debug)]
struct Named<'a> {
    label: Label<'a>,
    offset: usize,
}

/// An object that is written in place, by its index, or one that is referred to.
#[derive(Clone, Debug)]
enum Link<'a> {
    Index(usize),
    Name(Named<'a>),
}

/// An index over objects that are listed in the order of the file.
fn index_of<'a, 'file: 'a>(objects: impl Iterator<Item = &'a Named<'file>>) -> alula_xfile::Names<'a, usize> {
    objects.enumerate().map(|(index, named)| (named.label.as_borrowed(), named.offset, index)).collect()
}
