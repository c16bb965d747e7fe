//! The grammar of a template declaration, which is the same in text and binary.

use crate::{Label, Length, Member, MemberType, Reader, Restriction, Result, Template, token::Token};

/// Reads from after the opening brace through the closing one.
pub(super) fn read(reader: &mut Reader<'_>, name: &str) -> Result<Template> {
    let mut template = Template { name: name.into(), ..Template::default() };
    loop {
        let before = reader.clone();
        let kind = match reader.declaration_token()? {
            Token::Mark(b'}') => return Ok(template),
            // Brackets after the name already tell an array.
            Token::Mark(b';' | b',') | Token::Array => continue,
            Token::Guid(guid) => {
                template.guid = guid;
                continue;
            }
            Token::Mark(b'[') => {
                template.restriction = read_restriction(reader)?;
                continue;
            }
            Token::Primitive(primitive) => MemberType::Primitive(primitive),
            Token::Name(name) => MemberType::Template(name.into()),
            _ => return Err(before.expected("a member's type or the template's closing brace")),
        };
        template.members.push(read_member(reader, kind)?);
    }
}

fn read_member(reader: &mut Reader<'_>, kind: MemberType) -> Result<Member> {
    let name = take(reader, name_of)?.unwrap_or_default();
    let mut lengths = Vec::new();
    loop {
        let before = reader.clone();
        let length = match take_mark(reader, b'[')? {
            true => take(reader, length_of)?,
            false => None,
        };
        let Some(length) = length else {
            *reader = before;
            return Ok(Member { name, kind, lengths });
        };
        lengths.push(length);
        if !take_mark(reader, b']')? {
            return Err(reader.expected("\"]\" after the array's length"));
        }
    }
}

fn read_restriction(reader: &mut Reader<'_>) -> Result<Restriction> {
    let mut allowed: Vec<Label<'static>> = Vec::new();
    loop {
        let before = reader.clone();
        match (reader.declaration_token()?, allowed.last_mut()) {
            (Token::Mark(b']'), None) => return Ok(Restriction::Open),
            (Token::Mark(b']'), Some(_)) => return Ok(Restriction::Only(allowed)),
            (Token::Mark(b'.' | b',' | b';'), _) => {}
            (Token::Guid(guid), Some(last)) => last.guid = Some(guid),
            (Token::Name(name), _) => allowed.push(name.into_owned().into()),
            _ => return Err(before.expected("\"...\", a template's name or \"]\"")),
        }
    }
}

/// A member may share its name with a type, as in `STRING string`.
fn name_of(token: Token<'_>) -> Option<String> {
    match token {
        Token::Name(name) => Some(name.into()),
        Token::Primitive(primitive) => Some(primitive.name().to_lowercase()),
        _ => None,
    }
}

fn length_of(token: Token<'_>) -> Option<Length> {
    match token {
        Token::Integer(length) => Some(Length::Fixed(length)),
        other => name_of(other).map(Length::Member),
    }
}

fn take_mark(reader: &mut Reader<'_>, mark: u8) -> Result<bool> {
    Ok(take(reader, |token| (token == Token::Mark(mark)).then_some(()))?.is_some())
}

/// Consumes the next token only if `accept` makes something of it.
fn take<T>(reader: &mut Reader<'_>, accept: impl FnOnce(Token<'_>) -> Option<T>) -> Result<Option<T>> {
    let mut ahead = reader.clone();
    Ok(accept(ahead.declaration_token()?).inspect(|_| *reader = ahead))
}
