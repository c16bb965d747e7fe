//! Laying an object's values out along its template.

use crate::{
    Error, Length, Member, MemberType, Object, Primitive, Result, Template, Templates, Value, error::quote,
    limits::MAX_TEMPLATE_DEPTH, read::Number,
};

/// One step through an object's fields.
pub(crate) enum Step<'a> {
    StartRecord,
    StartArray,
    /// Converted to the type that the template gives it.
    Value(Value<'a>),
    /// After the value or record that is an item of an array.
    EndItem {
        is_last: bool,
    },
    /// After the value, record or array of the member with this name.
    EndMember(&'a str),
}

/// Calls `visit` for each step through `object`, and returns how many of its values the template uses.
pub(crate) fn walk<'a>(
    templates: &'a Templates,
    object: &'a Object,
    visit: impl FnMut(Step<'a>) -> Result<()>,
) -> Result<usize> {
    // Templates with no members use up no values, so arrays of them could go on for ever.
    let records_left = (object.values.len() + 1024) * MAX_TEMPLATE_DEPTH;
    let mut walker = Walker { templates, object, visit, next_value: 0, records_left, counts: Vec::new() };
    walker.record(walker.template(&object.template)?, 0)?;
    Ok(walker.next_value)
}

/// An error that names the object at fault.
pub(crate) fn fault(object: &Object, message: &str) -> Error {
    Error::new(format!("the {} object named {} {message}", quote(&object.template), quote(&object.label.name)))
}

struct Walker<'a, F> {
    templates: &'a Templates,
    object: &'a Object,
    visit: F,
    next_value: usize,
    records_left: usize,
    /// The integer members of the open records, which may give the lengths of later arrays.
    counts: Vec<(&'a str, i64)>,
}

/// A member's type, looked up.
#[derive(Clone, Copy)]
enum Item<'a> {
    Primitive(Primitive),
    Record(&'a Template),
}

impl<'a, F: FnMut(Step<'a>) -> Result<()>> Walker<'a, F> {
    fn record(&mut self, template: &'a Template, depth: usize) -> Result<()> {
        self.records_left = (self.records_left.checked_sub(1 + template.members.len() / MAX_TEMPLATE_DEPTH))
            .filter(|_| depth < MAX_TEMPLATE_DEPTH)
            .ok_or_else(|| fault(self.object, "has templates that nest or repeat without end"))?;
        (self.visit)(Step::StartRecord)?;
        let outer_counts = self.counts.len();
        for member in &template.members {
            let item = match &member.kind {
                MemberType::Primitive(Primitive::Void) => continue,
                MemberType::Primitive(primitive) => Item::Primitive(*primitive),
                MemberType::Template(name) => Item::Record(self.template(name)?),
            };
            if member.lengths.is_empty() {
                let count = self.item(member, item, depth)?;
                self.counts.extend(count.map(|count| (member.name.as_str(), count)));
            } else {
                (self.visit)(Step::StartArray)?;
                for items_left in (0..self.array_len(member)?).rev() {
                    self.item(member, item, depth)?;
                    (self.visit)(Step::EndItem { is_last: items_left == 0 })?;
                }
            }
            (self.visit)(Step::EndMember(&member.name))?;
        }
        self.counts.truncate(outer_counts);
        Ok(())
    }

    /// Visits one value or record, and returns it if it is an integer.
    fn item(&mut self, member: &Member, item: Item<'a>, depth: usize) -> Result<Option<i64>> {
        let primitive = match item {
            Item::Record(template) => return self.record(template, depth + 1).map(|()| None),
            Item::Primitive(primitive) => primitive,
        };
        let value = self.object.values.get(self.next_value).and_then(|value| convert(value, primitive));
        let value = value.ok_or_else(|| {
            let (index, kind, name) = (self.next_value, primitive.name(), quote(&member.name));
            fault(self.object, &format!("needs a {kind} for {name} after its first {index} values"))
        })?;
        self.next_value += 1;
        let integer = if let Value::Integer(integer) = value { Some(integer) } else { None };
        (self.visit)(Step::Value(value)).map(|()| integer)
    }

    fn array_len(&self, member: &Member) -> Result<u64> {
        member.lengths.iter().try_fold(1_u64, |product, length| {
            let length = match length {
                Length::Fixed(length) => u64::from(*length),
                Length::Member(name) => {
                    let count = self.counts.iter().rfind(|(earlier, _)| earlier.eq_ignore_ascii_case(name));
                    let missing = || fault(self.object, &format!("has no count {} before its array", quote(name)));
                    count.and_then(|&(_, count)| count.try_into().ok()).ok_or_else(missing)?
                }
            };
            Ok(product.saturating_mul(length))
        })
    }

    fn template(&self, name: &str) -> Result<&'a Template> {
        let unknown = || fault(self.object, &format!("needs the template {}, which is not declared", quote(name)));
        self.templates.get(name).ok_or_else(unknown)
    }
}

fn convert(value: Value<'_>, primitive: Primitive) -> Option<Value<'_>> {
    let bits = || u32::from_float(value.as_f64()?);
    match primitive {
        Primitive::Float | Primitive::Double => value.as_f64().map(Value::Float),
        Primitive::Word | Primitive::Dword | Primitive::Uchar => bits().map(Value::from),
        Primitive::Char | Primitive::Sword | Primitive::Sdword => bits().map(u32::cast_signed).map(Value::from),
        Primitive::String | Primitive::Unicode | Primitive::Cstring => {
            matches!(value, Value::String(_)).then_some(value)
        }
        Primitive::Void => None,
    }
}
