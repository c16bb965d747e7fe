//! From a tree of values to a Rust type, forgiving letter case, spacing and `3.0` for `3`.

use std::cell::RefCell;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde_json::{Map, Value};

use super::{Mistake, is_same_name, likeliest};

/// More would only repeat themselves.
const MOST_SLIPS: usize = 3;

/// The value, and the keys that were passed over although they look like misspellings of missing ones.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<(T, Vec<Mistake>), Mistake> {
    let slips = RefCell::default();
    let result = T::deserialize(Reader { value, place: None, slips: &slips });
    let slips: Vec<Mistake> = slips.into_inner();
    match result {
        Ok(value) => Ok((value, slips)),
        // A key that is missing from a table is best explained by the slip in that table.
        Err(error) => {
            Err(slips.into_iter().find(|slip| slip.keys[..slip.keys.len() - 1] == error.keys).unwrap_or(error))
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Value,
    /// What holds the value, and under which key.
    place: Option<(&'a Reader<'a>, Key<'a>)>,
    slips: &'a RefCell<Vec<Mistake>>,
}

#[derive(Clone, Copy)]
enum Key<'a> {
    Name(&'a str),
    Index(usize),
}

impl<'a> Reader<'a> {
    fn child(&'a self, key: Key<'a>, value: &'a Value) -> Self {
        Self { value, place: Some((self, key)), slips: self.slips }
    }

    /// Puts a mistake here, unless it already lies deeper.
    fn blame(&self, mut mistake: Mistake) -> Mistake {
        if mistake.keys.is_empty() {
            let places = std::iter::successors(self.place, |(parent, _)| parent.place);
            mistake.keys.extend(places.map(|(_, key)| match key {
                Key::Name(name) => name.to_owned(),
                Key::Index(index) => index.to_string(),
            }));
            mistake.keys.reverse();
        }
        mistake
    }

    fn table(&'a self, table: &'a Map<String, Value>, names: &'static [&'static str]) -> Table<'a> {
        Table { reader: self, entries: table.iter(), names, current: *self }
    }

    fn note_slips(&self, table: &Map<String, Value>, fields: &[&str]) {
        let is_stray = |key: &&String| !fields.contains(&spelling(key, fields));
        for key in table.keys().take_while(|_| self.slips.borrow().len() < MOST_SLIPS).filter(is_stray) {
            let is_missing = |field: &&str| !table.keys().any(|key| is_same_name(key, field));
            let missing: Vec<_> = fields.iter().copied().filter(is_missing).collect();
            if likeliest(key, missing.iter().copied()).is_some() {
                let slip = self.child(Key::Name(key), self.value).blame(Mistake::unknown("key", key, &missing));
                self.slips.borrow_mut().push(slip);
            }
        }
    }

    /// The number, if it is whole.
    fn whole(&self) -> Option<i64> {
        let number = self.value.as_f64().filter(|_| self.value.is_f64())?;
        (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    }
}

/// How `names` spells `name`, if it has it.
fn spelling<'a>(name: &'a str, names: &[&'a str]) -> &'a str {
    let exact = names.iter().find(|known| **known == name);
    exact.or_else(|| names.iter().find(|known| is_same_name(known, name))).map_or(name, |known| known)
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            match self.whole() {
                Some(number) => visitor.visit_i64(number),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => visitor.visit_u64(number),
                (_, Some(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => {
                let mut list = List { reader: &self, items, next: 0 };
                let value = visitor.visit_seq(&mut list)?;
                if list.next < items.len() {
                    return Err(Mistake::custom(format_args!("it must hold {} items, not {}", list.next, items.len())));
                }
                Ok(value)
            }
            Value::Object(table) => visitor.visit_map(self.table(table, &[])),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.value.as_f64() {
            Some(number) if (number as f32).is_infinite() => Err(Mistake::custom("it is too large")),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let Value::Object(table) = self.value else { return self.deserialize_any(visitor) };
        self.note_slips(table, fields);
        visitor.visit_map(self.table(table, fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match self.value {
            Value::String(name) => visitor.visit_enum(spelling(name, variants).into_deserializer()),
            Value::Object(table) if table.len() == 1 => visitor.visit_enum(self.table(table, variants)),
            _ => Err(Mistake::custom(format_args!("it must be one of `{}`", variants.join("`, `")))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    integers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    integers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    serde::forward_to_deserialize_any! {
        bool i128 u128 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map identifier
    }
}

struct List<'a> {
    reader: &'a Reader<'a>,
    items: &'a [Value],
    next: usize,
}

impl<'de> SeqAccess<'de> for List<'_> {
    type Error = Mistake;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Mistake> {
        let Some(item) = self.items.get(self.next) else { return Ok(None) };
        let item = self.reader.child(Key::Index(self.next), item);
        self.next += 1;
        seed.deserialize(item).map(Some).map_err(|mistake| item.blame(mistake))
    }
}

/// A map, a struct, or an enum's variant with its contents.
struct Table<'a> {
    reader: &'a Reader<'a>,
    entries: serde_json::map::Iter<'a>,
    /// The struct's fields or the enum's variants.
    names: &'static [&'static str],
    current: Reader<'a>,
}

impl<'de> MapAccess<'de> for Table<'_> {
    type Error = Mistake;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mistake> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.current = self.reader.child(Key::Name(key), value);
        let key = if self.names.is_empty() {
            // serde_json knows how to read numbers and the like from a map's keys.
            let entry = Value::Object(Map::from_iter([(key.clone(), Value::Null)]));
            entry.deserialize_map(OnlyKey(seed)).map_err(Mistake::custom)
        } else {
            seed.deserialize(spelling(key, self.names).into_deserializer()).map(Some)
        };
        key.map_err(|mistake| self.current.blame(mistake))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        seed.deserialize(self.current).map_err(|mistake| self.current.blame(mistake))
    }
}

struct OnlyKey<K>(K);

impl<'de, K: DeserializeSeed<'de>> Visitor<'de> for OnlyKey<K> {
    type Value = Option<K::Value>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        map.next_key_seed(self.0)
    }
}

impl<'de, 'a> de::EnumAccess<'de> for Table<'a> {
    type Error = Mistake;
    type Variant = Reader<'a>;

    fn variant_seed<V: DeserializeSeed<'de>>(mut self, seed: V) -> Result<(V::Value, Reader<'a>), Mistake> {
        let variant = self.next_key_seed(seed)?.ok_or_else(|| Mistake::custom("it is empty"))?;
        Ok((variant, self.current))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Mistake;

    fn unit_variant(self) -> Result<(), Mistake> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Mistake> {
        seed.deserialize(self).map_err(|mistake| self.blame(mistake))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_any(visitor).map_err(|mistake| self.blame(mistake))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_struct("", fields, visitor).map_err(|mistake| self.blame(mistake))
    }
}
