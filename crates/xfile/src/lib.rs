#![doc = include_str!("../README.md")]

mod charset;
mod document;
mod error;
mod guid;
mod header;
pub mod limits;
mod mszip;
mod names;
mod read;
mod template;
mod token;
mod write;

pub use self::{
    charset::decode_text,
    document::{Child, Document, Field, Object, Resolver, Value, Values},
    error::{Error, Location, Result},
    guid::Guid,
    header::{Encoding, FloatWidth, Header},
    names::{Label, Names},
    read::{Event, Reader, Source, parse_number},
    template::{Length, Member, MemberType, Primitive, Restriction, Template, Templates},
};
