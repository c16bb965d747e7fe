//! What `inspect` says of a model.

use std::collections::HashSet;

use alula_assets::{Mesh, Model, model::Texture};
use alula_math::{Aabb, DVec3};
use anyhow::Result;
use serde::Serialize;

use crate::output::{self, count};

/// Deeper nodes are indented no further, so that a long chain's listing does not grow with its square.
const MAX_INDENT: usize = 40;

/// The JSON form. Scripts depend on these keys.
#[derive(Serialize)]
struct Summary<'a> {
    triangles: usize,
    bounds_min: Option<[f32; 3]>,
    bounds_max: Option<[f32; 3]>,
    area: f64,
    pose_min: Option<[f32; 3]>,
    pose_max: Option<[f32; 3]>,
    vertices: usize,
    nodes: usize,
    meshes: usize,
    materials: usize,
    textures: Vec<&'a str>,
    missing_textures: Vec<&'a str>,
    bones: Vec<&'a str>,
    animations: Vec<&'a str>,
    warnings: &'a [String],
}

pub(crate) fn inspect(model: &Model, json: bool) -> Result<()> {
    let bones = model.bones();
    let summary = summary(model, &bones);
    if json { output::json(&summary) } else { output::lines(description(model, &summary, &bones)) }
}

fn summary<'a>(model: &'a Model, bones: &[usize]) -> Summary<'a> {
    let (extent, posed) = (model.unskinned_extent(), model.bounds());
    // Adding zero turns -0 into 0.
    let corner = |of: Aabb, corner: DVec3| (!of.is_empty()).then(|| (corner.as_vec3() + 0.0).to_array());
    Summary {
        triangles: extent.triangles,
        bounds_min: corner(extent.bounds, extent.bounds.min),
        bounds_max: corner(extent.bounds, extent.bounds.max),
        area: extent.area,
        pose_min: corner(posed, posed.min),
        pose_max: corner(posed, posed.max),
        vertices: model.placements().map(|(_, mesh)| mesh.positions.len()).sum(),
        nodes: model.nodes.len(),
        meshes: model.meshes.len(),
        materials: model.materials.len(),
        textures: distinct(model.textures.iter().map(|texture| &texture.name)),
        missing_textures: distinct(model.textures.iter().filter(|t| t.image.is_none()).map(|texture| &texture.name)),
        bones: distinct(bones.iter().map(|&bone| &model.nodes[bone].name)),
        animations: distinct(model.clips.iter().map(|clip| &clip.name)),
        warnings: &model.warnings,
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.map(String::as_str).filter(|name| seen.insert(*name)).collect()
}

fn description(model: &Model, summary: &Summary, bones: &[usize]) -> Vec<String> {
    let mut lines = vec![format!("Triangles  {}", summary.triangles), format!("Vertices   {}", summary.vertices)];
    if let (Some(min), Some(max)) = (summary.pose_min, summary.pose_max) {
        let size: [f32; 3] = std::array::from_fn(|axis| max[axis] - min[axis]);
        let join = |numbers: [f32; 3], between| numbers.map(|number| short(number.into())).join(between);
        lines.push(format!("Size       {}, from ({}) to ({})", join(size, " x "), join(min, ", "), join(max, ", ")));
        lines.push(format!("Area       {}", short(summary.area)));
    }
    if !summary.bones.is_empty() {
        lines.push(format!("Bones      {}", summary.bones.len()));
    }
    let clips = model.clips.iter().map(|clip| {
        format!("{}: {} s, {}", named(&clip.name), short(clip.duration.into()), count(clip.tracks.len(), "track"))
    });
    for (title, entries) in [
        ("Nodes", tree(model, bones)),
        ("Textures", model.textures.iter().map(texture).collect()),
        ("Clips", clips.collect()),
        ("Warnings", model.warnings.clone()),
    ] {
        if !entries.is_empty() {
            lines.extend([String::new(), title.into()]);
            lines.extend(entries.into_iter().map(|entry| format!("  {entry}")));
        }
    }
    lines
}

fn tree(model: &Model, bones: &[usize]) -> Vec<String> {
    let children = model.children();
    let roots = (0..model.nodes.len()).filter(|&node| model.nodes[node].parent.is_none());
    let mut open: Vec<_> = roots.rev().map(|root| (root, 0)).collect();
    let mut lines = Vec::new();
    while let Some((index, depth)) = open.pop() {
        let (node, indent) = (&model.nodes[index], "  ".repeat(depth.min(MAX_INDENT)));
        lines.push(format!(
            "{indent}{}{}",
            named(&node.name),
            if bones.binary_search(&index).is_ok() { " (bone)" } else { "" }
        ));
        let meshes = node.meshes.iter().flat_map(|&index| mesh(model, &model.meshes[index]));
        lines.extend(meshes.map(|line| format!("{indent}  {line}")));
        open.extend(children[index].iter().rev().map(|&child| (child, depth + 1)));
    }
    lines
}

fn mesh(model: &Model, mesh: &Mesh) -> Vec<String> {
    let extras =
        [(!mesh.uvs.is_empty(), ", UVs"), (!mesh.colors.is_empty(), ", colours"), (mesh.skin.is_some(), ", skin")];
    let extras: String = extras.into_iter().filter_map(|(has, label)| has.then_some(label)).collect();
    let subsets = mesh.subsets.iter().map(|subset| {
        let material = &model.materials[subset.material];
        let [r, g, b, a] = material.color.to_srgb8();
        let alpha = if a == u8::MAX { String::new() } else { format!("{a:02x}") };
        let texture = material.texture.map(|index| format!(", {}", model.textures[index].name)).unwrap_or_default();
        let triangles = count(subset.indices.len() / 3, "triangle");
        format!("  {triangles} of {}: #{r:02x}{g:02x}{b:02x}{alpha}{texture}", named(&material.name))
    });
    [format!("mesh {}: {} vertices{extras}", named(&mesh.name), mesh.positions.len())]
        .into_iter()
        .chain(subsets)
        .collect()
}

fn texture(texture: &Texture) -> String {
    let Some(image) = &texture.image else { return format!("{}: missing", texture.name) };
    let place = texture.path.as_ref().map_or("embedded".into(), |path| path.to_string_lossy());
    format!("{}: {} x {} {:?}, {place}", texture.name, image.width, image.height, image.format)
}

fn named(name: &str) -> &str {
    if name.is_empty() { "(unnamed)" } else { name }
}

/// About four significant digits, without trailing zeros.
fn short(number: f64) -> String {
    let decimals = (3.0 - number.abs().log10().floor()).clamp(0.0, 6.0);
    let unit = 10_f64.powf(decimals);
    ((number * unit).round() / unit + 0.0).to_string()
}
