//! Random documents, written and read back.

use alula_xfile::{
    Child, Document, Encoding, FloatWidth, Guid, Header, Label, Length, Member, MemberType, Object, Primitive,
    Restriction, Template, Values,
};
use fastrand::Rng;

const TEMPLATES: usize = 5;

/// Each array follows its count, and templates hold only earlier ones.
fn template(random: &mut Rng, index: usize) -> Template {
    let mut members = Vec::new();
    for field in 0..random.usize(..4) {
        let primitives = [Primitive::Dword, Primitive::Sdword, Primitive::Float, Primitive::String];
        let kind = match random.usize(..primitives.len() + index) {
            choice if choice < index => MemberType::Template(format!("T{choice}")),
            choice => MemberType::Primitive(primitives[choice - index]),
        };
        let count = format!("count{field}");
        let lengths =
            [vec![], vec![Length::Fixed(2); 2], vec![Length::Member(count.clone())]][random.usize(..3)].clone();
        members.push(Member { name: count, kind: MemberType::Primitive(Primitive::Word), lengths: vec![] });
        members.push(Member { name: format!("field{field}"), kind, lengths });
    }
    let restriction =
        [Restriction::Closed, Restriction::Open, Restriction::Only(vec!["T0".into()])][random.usize(..3)].clone();
    Template { name: format!("T{index}"), guid: Guid(random.u128(..)), members, restriction }
}

fn fill(random: &mut Rng, document: &Document, template: &str, values: &mut Values) {
    for [_, member] in document.templates.get(template).unwrap().members.as_chunks().0 {
        let count = random.u32(..4);
        values.push(count);
        let items = member.lengths.iter().map(|length| if let Length::Fixed(fixed) = length { *fixed } else { count });
        for _ in 0..items.product() {
            match (&member.kind, document.header.float_width) {
                (MemberType::Template(inner), _) => fill(random, document, inner, values),
                (MemberType::Primitive(Primitive::Dword), _) => values.push(random.u32(..)),
                (MemberType::Primitive(Primitive::Sdword), _) => values.push(random.i32(..)),
                (MemberType::Primitive(Primitive::String), _) => {
                    values.push(*random.choice(&["", "a\\\\b", "} // #", "木\n"]).unwrap())
                }
                (_, FloatWidth::Single) => values.push(f32::from_bits(random.u32(..) & !(1 << 23))),
                (_, FloatWidth::Double) => values.push(f64::from_bits(random.u64(..) & !(1 << 52))),
            }
        }
    }
}

fn label(random: &mut Rng) -> Label<'static> {
    Label {
        name: ["", "a", "1.b-c", "Tür"][random.usize(..4)].into(),
        guid: random.bool().then(|| Guid(random.u128(..))),
    }
}

fn object(random: &mut Rng, document: &Document, depth: usize) -> Object {
    let mut object = Object::new(format!("T{}", random.usize(..TEMPLATES)), label(random));
    fill(random, document, &object.template, &mut object.values);
    for _ in 0..random.usize(..=depth) {
        let child = if random.bool() {
            Child::Reference(label(random))
        } else {
            self::object(random, document, depth - 1).into()
        };
        object.children.push(child);
    }
    object
}

fn document(random: &mut Rng, header: Header) -> Document {
    let mut document = Document { header, ..Document::default() };
    (0..TEMPLATES).for_each(|index| document.templates.declare(template(random, index)));
    document.objects = (0..3).map(|_| object(random, &document, 3)).collect();
    document
}

fn headers() -> impl Iterator<Item = Header> + Clone {
    let widths =
        |encoding| [FloatWidth::Single, FloatWidth::Double].map(|float_width| Header { encoding, float_width });
    Encoding::ALL.into_iter().flat_map(widths)
}

#[test]
fn any_document_reads_back_the_same() {
    for (seed, header) in (0..200).zip(headers().cycle()) {
        let mut document = document(&mut Rng::with_seed(seed), header);
        let mut read = Document::parse(&document.to_bytes().unwrap()).unwrap();
        assert_eq!((read.header, &read.templates), (header, &document.templates), "seed {seed}");
        let shape = |document: &Document| {
            document.all_objects().map(|o| (o.label.clone(), o.children.len())).collect::<Vec<_>>()
        };
        assert_eq!(shape(&read), shape(&document), "seed {seed}");
        // Binary holds each value's bits at the file's width, so this compares them exactly.
        (read.header.encoding, document.header.encoding) = (Encoding::Binary, Encoding::Binary);
        assert!(read.to_bytes() == document.to_bytes(), "seed {seed}");
    }
}

#[test]
fn damage_never_panics() {
    for (seed, header) in (0..40).zip(headers().cycle()) {
        let random = &mut Rng::with_seed(seed);
        let file = document(random, header).to_bytes().unwrap();
        for _ in 0..20 {
            let mut damaged = file.clone();
            damaged[random.usize(..file.len())] = random.u8(..);
            damaged.truncate(random.usize(file.len() / 2..file.len() * 2));
            match Document::parse(&damaged).and_then(|document| document.to_bytes()) {
                Ok(rewritten) => assert!(Document::parse(&rewritten).is_ok(), "seed {seed}"),
                Err(error) => assert!(!error.message().contains(char::is_control), "seed {seed}"),
            }
        }
    }
}
