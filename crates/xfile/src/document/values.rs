//! An object's numbers and strings.

use std::borrow::Cow;

/// A number or a string, as the file spelled it. Text files often leave the point off a float.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// A whole number.
    Integer(i64),
    /// A number with a point or an exponent.
    Float(f64),
    /// Text. A backslash is not an escape.
    String(Cow<'a, str>),
}

impl Value<'_> {
    /// The value if it is a number of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Float(float) => Some(float),
            Self::String(_) => None,
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl<'a> From<$source> for Value<'a> {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(i32 => Integer, u32 => Integer, f32 => Float, f64 => Float, &'a str => String, String => String);

/// The values of one object, in order, at nine bytes for each number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    kinds: Vec<Kind>,
    /// Exact for every 32-bit integer. For a string, its index in `strings`.
    numbers: Vec<f64>,
    strings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Integer,
    Float,
    String,
}

impl Values {
    /// Adds a value at the end.
    pub fn push<'a>(&mut self, value: impl Into<Value<'a>>) {
        let (kind, number) = match value.into() {
            Value::Integer(integer) => (Kind::Integer, integer as f64),
            Value::Float(float) => (Kind::Float, float),
            Value::String(string) => {
                self.strings.push(string.into());
                (Kind::String, (self.strings.len() - 1) as f64)
            }
        };
        self.kinds.push(kind);
        self.numbers.push(number);
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// The value at `index`.
    pub fn get(&self, index: usize) -> Option<Value<'_>> {
        let number = *self.numbers.get(index)?;
        Some(match self.kinds[index] {
            Kind::Integer => Value::Integer(number as i64),
            Kind::Float => Value::Float(number),
            Kind::String => self.strings[number as usize].as_str().into(),
        })
    }

    /// The values in order.
    pub fn iter(&self) -> impl Iterator<Item = Value<'_>> {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}

impl<'a, V: Into<Value<'a>>> Extend<V> for Values {
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}
