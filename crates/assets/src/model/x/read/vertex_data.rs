//! `DeclData` and `FVFData`: vertex attributes that are interleaved as Direct3D holds them, with floats as their bits.

use alula_math::{Vec2, Vec3};
use alula_xfile::Reader;

use super::{kind::Kind, lists};

/// Each attribute is empty, or has one entry for each vertex.
#[derive(Default)]
pub(super) struct VertexData {
    pub(super) normals: Vec<Vec3>,
    pub(super) uvs: Vec<Vec2>,
    pub(super) colors: Vec<[f32; 4]>,
}

/// What the mesh's other parts have not supplied.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) normals: bool,
    pub(super) uvs: bool,
    pub(super) colors: bool,
}

/// The `D3DDECLTYPE` codes that are read. The first four are one to four floats.
const FLOAT2: u32 = 1;
const FLOAT3: u32 = 2;
const FLOAT4: u32 = 3;
const PACKED_COLOR: u32 = 4;
const HALF2: u32 = 15;
const HALF4: u32 = 16;
/// The size in words of each `D3DDECLTYPE`.
const TYPE_WORDS: [usize; 18] = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0];

/// The `D3DDECLUSAGE` codes that are read.
const NORMAL: u32 = 3;
const TEXTURE_COORDS: u32 = 5;
const COLOR: u32 = 10;
const OTHER: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Element {
    data_type: u32,
    usage: u32,
}

pub(super) fn read(kind: Kind, mut reader: Reader<'_>, vertex_count: usize, wanted: Wanted) -> Option<VertexData> {
    let first = *lists::integers(&mut reader, 1).first()? as usize;
    let declared =
        if kind == Kind::DeclData { lists::integers(&mut reader, first.saturating_mul(4)) } else { Vec::new() };
    let word_count = *lists::integers(&mut reader, 1).first()? as usize;
    let stride = word_count.checked_div(vertex_count).filter(|&stride| stride > 0)?;
    let elements = if kind == Kind::DeclData {
        let element = |&[data_type, _method, usage, set]: &[u32; 4]| Element {
            data_type,
            usage: if set == 0 { usage } else { OTHER },
        };
        declared.as_chunks().0.iter().map(element).collect()
    } else {
        // The flags may also name what the mesh and its other parts hold.
        let layouts = [(false, wanted), (false, Wanted::ALL), (true, Wanted::ALL)];
        let mut layouts =
            layouts.into_iter().map(|(position, included)| fvf_elements(first as u32, position, included));
        layouts.find(|elements| size(elements) == Some(stride))?
    };
    size(&elements).filter(|&size| size <= stride)?;

    let find = |is_wanted: bool, usage: u32| {
        let index = elements.iter().position(|element| is_wanted && element.usage == usage)?;
        let data_type = elements[index].data_type;
        matches!(data_type, FLOAT2..=PACKED_COLOR | HALF2 | HALF4).then_some((size(&elements[..index])?, data_type))
    };
    let [normal, uv, color] =
        [find(wanted.normals, NORMAL), find(wanted.uvs, TEXTURE_COORDS), find(wanted.colors, COLOR)];
    normal.or(uv).or(color)?;
    let words = Some(lists::integers(&mut reader, stride * vertex_count))
        .filter(|words| words.len() == stride * vertex_count)?;
    let values = |element: Option<(usize, u32)>| {
        let words = &words;
        element.into_iter().flat_map(move |(offset, data_type)| {
            words.chunks(stride).map(move |vertex| decode(&vertex[offset..], data_type))
        })
    };
    Some(VertexData {
        normals: values(normal).map(|[x, y, z, _]| Vec3::new(x, y, z)).collect(),
        uvs: values(uv).map(|[u, v, ..]| Vec2::new(u, v)).collect(),
        colors: values(color).collect(),
    })
}

impl Wanted {
    const ALL: Self = Self { normals: true, uvs: true, colors: true };
}

fn size(elements: &[Element]) -> Option<usize> {
    elements.iter().map(|element| TYPE_WORDS.get(element.data_type as usize)).sum()
}

/// The elements that `D3DFVF` flags stand for, in their fixed order.
fn fvf_elements(flags: u32, with_position: bool, included: Wanted) -> Vec<Element> {
    let has = |flag: u32| flags & flag != 0;
    let fixed = [
        (with_position, FLOAT3, OTHER),
        (has(0x10) && included.normals, FLOAT3, NORMAL),
        (has(0x20), 0, OTHER),
        (has(0x40) && included.colors, PACKED_COLOR, COLOR),
        (has(0x80), PACKED_COLOR, OTHER),
    ];
    let texture_sets = (0..(flags >> 8 & 0xf).min(8)).map(|set| {
        let data_type = [FLOAT2, FLOAT3, FLOAT4, 0][(flags >> (16 + set * 2) & 3) as usize];
        (set > 0 || included.uvs, data_type, if set == 0 { TEXTURE_COORDS } else { OTHER })
    });
    let present = fixed.into_iter().chain(texture_sets).filter(|&(is_present, ..)| is_present);
    present.map(|(_, data_type, usage)| Element { data_type, usage }).collect()
}

fn decode(words: &[u32], data_type: u32) -> [f32; 4] {
    let words = &words[..TYPE_WORDS[data_type as usize]];
    let mut value = [0.0, 0.0, 0.0, 1.0];
    match data_type {
        PACKED_COLOR => value = words[0].rotate_left(8).to_be_bytes().map(|channel| f32::from(channel) / 255.0),
        HALF2 | HALF4 => {
            let halves = words.iter().flat_map(|&word| [word as u16, (word >> 16) as u16]);
            value.iter_mut().zip(halves).for_each(|(slot, bits)| *slot = half::f16::from_bits(bits).into());
        }
        _ => value.iter_mut().zip(words).for_each(|(slot, &bits)| *slot = f32::from_bits(bits)),
    }
    value
}
