//! An object's values under the names that its template gives them.

use super::layout::{self, Step};
use crate::{Document, Object, Result, Value};

/// A value, an array or a record within an object.
#[derive(Clone, Debug, PartialEq)]
pub enum Field<'a> {
    /// A number or a string, of the type that the template gives it.
    Value(Value<'a>),
    /// The items of an array. Several dimensions are run together, the last varying fastest.
    Array(Vec<Field<'a>>),
    /// A template's members, by name.
    Record(Vec<(&'a str, Field<'a>)>),
}

impl Document {
    /// The record of an object's fields. Values beyond what its template asks for are left out.
    ///
    /// # Errors
    /// Fails if the template is unknown, or if the values run out or have the wrong types.
    pub fn fields<'a>(&'a self, object: &'a Object) -> Result<Field<'a>> {
        // The innermost field is last. Each joins the one before it once it is finished.
        let mut open = Vec::new();
        layout::walk(&self.templates, object, |step| {
            match step {
                Step::StartRecord => open.push(Field::Record(Vec::new())),
                Step::StartArray => open.push(Field::Array(Vec::new())),
                Step::Value(value) => open.push(Field::Value(value)),
                Step::EndItem { .. } => {
                    if let (Some(item), Some(Field::Array(items))) = (open.pop(), open.last_mut()) {
                        items.push(item);
                    }
                }
                Step::EndMember(name) => {
                    if let (Some(member), Some(Field::Record(members))) = (open.pop(), open.last_mut()) {
                        members.push((name, member));
                    }
                }
            }
            Ok(())
        })?;
        Ok(open.pop().unwrap_or(Field::Record(Vec::new())))
    }
}

impl Field<'_> {
    /// The member of a record that has this name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Record(members) = self else { return None };
        members.iter().find(|(member, _)| *member == name).map(|(_, field)| field)
    }

    /// The items of an array. Any other field has none.
    pub fn items(&self) -> &[Self] {
        if let Self::Array(items) = self { items } else { &[] }
    }

    /// The field if it is an integer.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Value(Value::Integer(integer)) = self { Some(*integer) } else { None }
    }

    /// The field if it is a number of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Value(value) = self { value.as_f64() } else { None }
    }

    /// The field if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Value(Value::String(string)) = self { Some(string) } else { None }
    }
}
