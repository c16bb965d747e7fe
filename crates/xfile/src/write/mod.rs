//! Writing a document in the strict grammar.

mod binary;
mod text;

use std::collections::HashSet;

use self::{binary::BinarySink, text::TextSink};
use crate::{
    Child, Document, Error, Label, Length, MemberType, Object, Restriction, Result, Template, Templates,
    document::layout::{self, Step},
    error::quote,
    limits::{MAX_DEPTH, MAX_TEMPLATE_DEPTH},
    mszip,
    read::parse_number,
    token::Token,
};

/// Where the pieces of a file go.
trait Sink {
    fn token(&mut self, token: Token<'_>) -> Result<()>;

    fn step(&mut self, step: Step<'_>) -> Result<()>;

    /// Starts a line, in an encoding that has them.
    fn line(&mut self, _depth: usize) {}

    fn finish(self) -> Vec<u8>;
}

impl Document {
    /// The file, encoded as [`Document::header`] says, with a declaration of every template that it uses. Text is
    /// UTF-8. An object whose template is unknown is written with its values in a row.
    ///
    /// # Errors
    /// Fails if an object's values do not fit its template, or if a text file cannot hold a name or a string.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let file = if self.header.encoding.is_binary() {
            Writer { templates: &self.templates, sink: BinarySink::new(self.header) }.document(self)?
        } else {
            Writer { templates: &self.templates, sink: TextSink::new(self.header) }.document(self)?
        };
        if self.header.encoding.is_compressed() { mszip::deflate(&file) } else { Ok(file) }
    }
}

struct Writer<'a, S> {
    templates: &'a Templates,
    sink: S,
}

impl<'a, S: Sink> Writer<'a, S> {
    fn document(mut self, document: &'a Document) -> Result<Vec<u8>> {
        let mut declared = HashSet::new();
        let own = self.templates.declared().iter().map(|template| &template.name);
        for name in own.chain(document.all_objects().map(|object| &object.template)) {
            self.declare(name, &mut declared, 0)?;
        }
        for object in &document.objects {
            self.sink.line(0);
            self.object(object, 0)?;
        }
        self.sink.line(0);
        Ok(self.sink.finish())
    }

    /// Declares a template once, after those that it names.
    fn declare(&mut self, name: &str, declared: &mut HashSet<&'a str>, depth: usize) -> Result<()> {
        let Some(template) = self.templates.get(name).filter(|template| declared.insert(&template.name)) else {
            return Ok(());
        };
        if depth > MAX_TEMPLATE_DEPTH {
            return Err(Error::new(format!("templates nest more than {MAX_TEMPLATE_DEPTH} deep at {}", quote(name))));
        }
        for member in &template.members {
            if let MemberType::Template(name) = &member.kind {
                self.declare(name, declared, depth + 1)?;
            }
        }
        if let Restriction::Only(allowed) = &template.restriction {
            allowed.iter().try_for_each(|label| self.declare(&label.name, declared, depth + 1))?;
        }
        self.template(template)
    }

    fn template(&mut self, template: &Template) -> Result<()> {
        self.sink.line(0);
        self.line(0, [Token::Template, identifier(&template.name)?, Token::Mark(b'{')])?;
        self.line(1, [Token::Guid(template.guid)])?;
        for member in &template.members {
            self.line(1, (!member.lengths.is_empty()).then_some(Token::Array))?;
            let kind = match &member.kind {
                MemberType::Primitive(primitive) => Token::Primitive(*primitive),
                MemberType::Template(template) => identifier(template)?,
            };
            self.sink.token(kind)?;
            self.tokens((!member.name.is_empty()).then(|| identifier(&member.name)).transpose()?)?;
            for length in &member.lengths {
                let length = match length {
                    Length::Fixed(length) => Token::Integer(*length),
                    Length::Member(member) => identifier(member)?,
                };
                self.tokens([Token::Mark(b'['), length, Token::Mark(b']')])?;
            }
            self.sink.token(Token::Mark(b';'))?;
        }
        match &template.restriction {
            Restriction::Closed => {}
            Restriction::Open => self.line(1, b"[...]".map(Token::Mark))?,
            Restriction::Only(allowed) => {
                self.sink.line(1);
                for (index, label) in allowed.iter().enumerate() {
                    self.sink.token(Token::Mark(if index == 0 { b'[' } else { b',' }))?;
                    self.tokens([identifier(&label.name)?].into_iter().chain(label.guid.map(Token::Guid)))?;
                }
                self.tokens((!allowed.is_empty()).then_some(Token::Mark(b']')))?;
            }
        }
        self.line(0, [Token::Mark(b'}')])
    }

    fn object(&mut self, object: &Object, depth: usize) -> Result<()> {
        self.head_and_values(object, depth)?;
        for child in &object.children {
            match child {
                Child::Object(child) => self.object(child, depth + 1)?,
                Child::Reference(label) => self.reference(label, depth + 1)?,
            }
        }
        self.line(depth, [Token::Mark(b'}')])
    }

    // Kept out of `object`, whose stack frame is repeated for each level.
    #[inline(never)]
    fn head_and_values(&mut self, object: &Object, depth: usize) -> Result<()> {
        if depth == MAX_DEPTH {
            return Err(Error::new(format!("objects nest more than {MAX_DEPTH} deep")));
        }
        self.line(depth, [identifier(&object.template)?])?;
        self.label(&object.label.name.as_ref().into())?;
        self.sink.token(Token::Mark(b'{'))?;
        if let Some(guid) = object.label.guid {
            self.line(depth + 1, [Token::Guid(guid)])?;
        }
        if !object.values.is_empty() {
            self.sink.line(depth + 1);
        }
        if self.templates.get(&object.template).is_none() {
            let mut steps = object.values.iter().flat_map(|value| [Step::Value(value), Step::EndMember("")]);
            return steps.try_for_each(|step| self.sink.step(step));
        }
        match object.values.len() - layout::walk(self.templates, object, |step| self.sink.step(step))? {
            0 => Ok(()),
            surplus => Err(layout::fault(object, &format!("has {surplus} more values than its template holds"))),
        }
    }

    fn reference(&mut self, label: &Label<'_>, depth: usize) -> Result<()> {
        self.line(depth, [Token::Mark(b'{')])?;
        self.label(label)?;
        self.sink.token(Token::Mark(b'}'))
    }

    fn label(&mut self, label: &Label<'_>) -> Result<()> {
        self.tokens((!label.name.is_empty()).then(|| Token::Name(label.name.as_ref().into())))?;
        self.tokens(label.guid.map(Token::Guid))
    }

    fn line<'t>(&mut self, depth: usize, tokens: impl IntoIterator<Item = Token<'t>>) -> Result<()> {
        self.sink.line(depth);
        self.tokens(tokens)
    }

    fn tokens<'t>(&mut self, tokens: impl IntoIterator<Item = Token<'t>>) -> Result<()> {
        tokens.into_iter().try_for_each(|token| self.sink.token(token))
    }
}

/// The name of a template or a member, unless it would read back as a number or a keyword.
fn identifier(name: &str) -> Result<Token<'_>> {
    let is_keyword = ["template", "array"].iter().any(|keyword| keyword.eq_ignore_ascii_case(name));
    let is_word = name.contains(|character: char| character.is_alphabetic() || character == '_');
    if is_keyword || !is_word || name.starts_with('.') || parse_number(name).is_some() {
        return Err(Error::new(format!("a template or a member cannot be named {}", quote(name))));
    }
    Ok(Token::Name(name.into()))
}
