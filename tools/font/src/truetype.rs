//! Writes the tables of a TrueType file.

use std::collections::BTreeMap;

use alula_math::{DVec2, IVec2, dvec2};

use crate::{
    CAP_HEIGHT, Weight, X_HEIGHT,
    curves::{Point, fit},
    spacing::{Glyph, Glyphs},
};

/// The file's units in one of the design's.
const SCALE: f64 = 4.0;
const ASCENT: f64 = 975.0;
const DESCENT: f64 = 275.0;

/// Big-endian 16-bit words, which nearly all of the format is made of. A 32-bit field is written as two.
fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

fn units(length: f64) -> i32 {
    (length * SCALE).round() as i32
}

/// The count of a sorted list, and the three numbers that help a reader to search it.
fn search_header(count: usize, entry_bytes: i32) -> [i32; 4] {
    let steps = count.ilog2() as i32;
    [count as i32, entry_bytes << steps, steps, count as i32 * entry_bytes - (entry_bytes << steps)]
}

/// A glyph as the file holds it.
struct Encoded {
    bytes: Vec<u8>,
    min: IVec2,
    max: IVec2,
    advance: i32,
    points: i32,
    contours: i32,
}

fn encode(glyph: &Glyph) -> Encoded {
    let contours: Vec<Vec<Point>> = glyph.outline.iter().map(|polygon| fit(polygon)).filter(|c| c.len() > 2).collect();
    let points: Vec<_> = contours.iter().flatten().map(|point| (point.position * SCALE).round().as_ivec2()).collect();
    let [min, max] = [IVec2::min, IVec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
    let mut bytes = Vec::new();
    if !points.is_empty() {
        bytes = words([contours.len() as i32, min.x, min.y, max.x, max.y]);
        let mut last_point = -1;
        for contour in &contours {
            last_point += contour.len() as i32;
            bytes.extend(words([last_point]));
        }
        bytes.extend(words([0])); // No hinting instructions.
        bytes.extend(contours.iter().flatten().map(|point| u8::from(point.on_curve)));
        for axis in 0..2 {
            let before = [IVec2::ZERO].iter().chain(&points);
            bytes.extend(words(points.iter().zip(before).map(|(point, before)| (point - before)[axis])));
        }
        bytes.resize(bytes.len().next_multiple_of(2), 0);
    }
    let (points, contours) = (points.len() as i32, contours.len() as i32);
    Encoded { bytes, min, max, advance: units(glyph.advance), points, contours }
}

/// The box that stands for a missing character.
fn missing_glyph() -> Glyph {
    let ring = |inset: f64| -> Vec<DVec2> {
        let (min, max) = (dvec2(70.0, 0.0) + inset, dvec2(490.0, CAP_HEIGHT) - inset);
        vec![min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
    };
    Glyph { outline: vec![ring(0.0), ring(50.0).into_iter().rev().collect()], advance: 560.0 }
}

pub(crate) fn write(weight: &Weight, glyphs: &Glyphs, kerning: &BTreeMap<(char, char), f64>) -> Vec<u8> {
    let ids: BTreeMap<char, i32> = glyphs.keys().copied().zip(1..).collect();
    let encoded: Vec<_> = [&missing_glyph()].into_iter().chain(glyphs.values()).map(encode).collect();
    let most = |measure: fn(&Encoded) -> i32| encoded.iter().map(measure).max().unwrap_or(0);
    let (left, bottom, right, top) = (-most(|g| -g.min.x), -most(|g| -g.min.y), most(|g| g.max.x), most(|g| g.max.y));
    let (count, bold) = (encoded.len() as i32, i32::from(weight.class >= 700));
    let (ascent, descent) = (units(ASCENT), units(DESCENT));

    let mut starts = vec![0];
    for (index, glyph) in encoded.iter().enumerate() {
        starts.push(starts[index] + glyph.bytes.len() as i32 / 2);
    }
    let pairs = kerning.iter().flat_map(|((first, second), &kern)| [ids[first], ids[second], units(kern)]);
    let kern_header =
        [[0, 1, 0, 14 + 6 * kerning.len() as i32, 1].as_slice(), &search_header(kerning.len(), 6)].concat();

    let head: &[&[i32]] = &[
        &[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, units(1000.0)], // Versions, checksum, magic, flags, em.
        &[0; 8],                                               // No dates, so that the file is repeatable.
        &[left, bottom, right, top, bold, 8, 2, 0, 0],
    ];
    let hhea: &[&[i32]] = &[
        &[1, 0, ascent, -descent, 0, most(|g| g.advance), left, -most(|g| g.max.x - g.advance), right],
        &[1, 0, 0, 0, 0, 0, 0, 0, count], // An upright caret.
    ];
    let maxp: &[&[i32]] = &[&[1, 0, count, most(|g| g.points), most(|g| g.contours), 0, 0, 1], &[0; 8]];
    let os2: &[&[i32]] = &[
        &[4, units(560.0), weight.class.into(), 5, 0], // Normal width, free to embed.
        &[580.0, 580.0, 0.0, 120.0, 580.0, 580.0, 0.0, 330.0, weight.pen.bar, 320.0].map(units), // Scripts, strike-out.
        &[0, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0x2020, 0x2020], // Unclassified, Latin, no vendor.
        &[if bold == 1 { 0xa0 } else { 0xc0 }, 0x20, glyphs.keys().last().map_or(0, |&last| last as i32)],
        &[ascent, -descent, 0, top.max(ascent), descent, 0, 1, 0, 0],
        &[units(X_HEIGHT), units(CAP_HEIGHT), 0, 0x20, 2],
    ];
    let post: &[&[i32]] = &[&[3, 0, 0, 0, units(-110.0), units(weight.pen.bar)], &[0; 10]];
    assemble(BTreeMap::from([
        (b"OS/2", words(os2.concat())),
        (b"cmap", character_map(&ids)),
        (b"glyf", encoded.iter().flat_map(|glyph| &glyph.bytes).copied().collect()),
        (b"head", words(head.concat())),
        (b"hhea", words(hhea.concat())),
        (b"hmtx", words(encoded.iter().flat_map(|glyph| [glyph.advance, glyph.min.x]))),
        (b"kern", words(kern_header.into_iter().chain(pairs))),
        (b"loca", words(starts)),
        (b"maxp", words(maxp.concat())),
        (b"name", names(weight)),
        (b"post", words(post.concat())),
    ]))
}

/// Format 4, with a segment for each run of characters.
fn character_map(ids: &BTreeMap<char, i32>) -> Vec<u8> {
    let pairs: Vec<_> = ids.iter().map(|(&character, &id)| (character as i32, id)).chain([(0xffff, 0)]).collect();
    let runs: Vec<_> = pairs.chunk_by(|a, b| a.0 + 1 == b.0).collect();
    let [count, search @ ..] = search_header(runs.len(), 2);
    let header = [0, 1, 3, 1, 0, 12, 4, 16 + 8 * count, 0, 2 * count].into_iter().chain(search);
    let ends = runs.iter().map(|run| run[run.len() - 1].0).chain([0]);
    let (starts, deltas) = (runs.iter().map(|run| run[0].0), runs.iter().map(|run| run[0].1 - run[0].0));
    words(header.chain(ends).chain(starts).chain(deltas).chain(runs.iter().map(|_| 0)))
}

fn names(weight: &Weight) -> Vec<u8> {
    let (full, compact) = (format!("Alula Sans {}", weight.name), format!("AlulaSans-{}", weight.name));
    let licence = env!("CARGO_PKG_LICENSE");
    let names = [
        (1, "Alula Sans"),
        (2, weight.name),
        (3, &compact),
        (4, &full),
        (5, "Version 1.0"),
        (6, &compact),
        (13, licence),
    ];
    let mut table = words([0, names.len() as i32, 6 + 12 * names.len() as i32]);
    let mut texts = Vec::new();
    for (id, name) in names {
        table.extend(words([3, 1, 0x409, id, 2 * name.len() as i32, texts.len() as i32]));
        texts.extend(words(name.encode_utf16().map(i32::from)));
    }
    [table, texts].concat()
}

fn assemble(tables: BTreeMap<&[u8; 4], Vec<u8>>) -> Vec<u8> {
    let checksum = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&b| u32::from_be_bytes(b)).fold(0, u32::wrapping_add);
    let mut file = words([1, 0].into_iter().chain(search_header(tables.len(), 16)));
    let (mut offset, mut head) = (file.len() + 16 * tables.len(), 0);
    let mut bodies = Vec::new();
    for (tag, mut table) in tables {
        let length = table.len();
        table.resize(length.next_multiple_of(4), 0);
        file.extend(tag);
        file.extend([checksum(&table), offset as u32, length as u32].map(u32::to_be_bytes).as_flattened());
        head = if tag == b"head" { offset } else { head };
        offset += table.len();
        bodies.extend(table);
    }
    file.extend(bodies);
    let adjustment = 0xb1b0_afba_u32.wrapping_sub(checksum(&file));
    file[head + 8..head + 12].copy_from_slice(&adjustment.to_be_bytes());
    file
}
