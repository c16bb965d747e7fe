//! `AlulaSurface`: our own child of `Material`. It holds what the format has no place for, and marks the material's
//! colours as exact. Other programs pass over it.

use alula_xfile::{Guid, Member, MemberType, Primitive, Template};

use crate::{
    Material,
    model::{Blend, Cull, Wrap, finite::finite_or_zero},
};

pub(super) const TEMPLATE: &str = "AlulaSurface";
const NUMBERS: [(&str, Primitive); 11] = [
    ("roughness", Primitive::Float),
    ("metallic", Primitive::Float),
    ("cutoff", Primitive::Float),
    ("blend", Primitive::Dword),
    ("cull", Primitive::Dword),
    ("wrapU", Primitive::Dword),
    ("wrapV", Primitive::Dword),
    ("unlit", Primitive::Dword),
    ("clockwise", Primitive::Dword),
    ("wireframe", Primitive::Dword),
    ("pixelated", Primitive::Dword),
];
const MAPS: [&str; 3] = ["normalMap", "emissiveMap", "roughnessMap"];
/// Stands for a map that is absent, since other readers take an empty binary string for the end of the file.
pub(super) const NO_MAP: &str = "-";
const CULLS: [Cull; 3] = [Cull::Back, Cull::Front, Cull::None];
const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp];

fn blends(cutoff: f32) -> [Blend; 4] {
    [Blend::Opaque, Blend::Cutout(cutoff), Blend::Alpha, Blend::Additive]
}

pub(super) fn template() -> Template {
    let members = NUMBERS.into_iter().chain(MAPS.map(|name| (name, Primitive::String)));
    let member =
        |(name, kind): (&str, _)| Member { name: name.into(), kind: MemberType::Primitive(kind), lengths: vec![] };
    let guid = Guid(0x7c2e_91d4_5b3a_4f68_a0c7_1e84_d96b_53f2);
    Template { name: TEMPLATE.into(), guid, members: members.map(member).collect(), ..Template::default() }
}

/// The textures whose names follow the numbers.
pub(super) fn maps(material: &mut Material<usize>) -> [&mut Option<usize>; 3] {
    [&mut material.normal_map, &mut material.emissive_map, &mut material.roughness_map]
}

pub(super) fn numbers(material: &Material<usize>) -> [f32; 11] {
    fn code<T: PartialEq>(choices: &[T], choice: T) -> f32 {
        choices.iter().position(|other| *other == choice).unwrap_or(0) as f32
    }
    let cutoff = if let Blend::Cutout(cutoff) = material.blend { cutoff } else { 0.0 };
    let (blend, cull) = (code(&blends(cutoff), material.blend), code(&CULLS, material.cull));
    let [wrap_u, wrap_v] = material.wrap.map(|wrap| code(&WRAPS, wrap));
    let [unlit, clockwise, wireframe, pixelated] =
        [material.unlit, material.clockwise, material.wireframe, material.pixelated].map(f32::from);
    [material.roughness, material.metallic, cutoff, blend, cull, wrap_u, wrap_v, unlit, clockwise, wireframe, pixelated]
}

pub(super) fn apply(numbers: [f32; 11], material: &mut Material<usize>) {
    fn choice<T: Copy + Default>(choices: &[T], code: f32) -> T {
        choices.get(code as usize).copied().unwrap_or_default()
    }
    let [roughness, metallic, cutoff, blend, cull, wrap_u, wrap_v, switches @ ..] = numbers.map(finite_or_zero);
    (material.roughness, material.metallic) = (roughness.clamp(0.0, 1.0), metallic.clamp(0.0, 1.0));
    (material.blend, material.cull) = (choice(&blends(cutoff), blend), choice(&CULLS, cull));
    material.wrap = [wrap_u, wrap_v].map(|wrap| choice(&WRAPS, wrap));
    [material.unlit, material.clockwise, material.wireframe, material.pixelated] = switches.map(|on| on != 0.0);
}
