//! Materials keep their indices, and their pictures are embedded.

use serde_json::{Value, json};

use super::document::Document;
use crate::{
    file,
    model::{
        Blend, Cause, Cull, Material, Model, Texture,
        gltf::{gl, wrap_code},
    },
};

pub(super) fn add_all(document: &mut Document, model: &Model) -> Result<(), Cause> {
    let images = model.textures.iter().map(|texture| add_image(document, texture)).collect::<Result<Vec<_>, _>>()?;
    for material in model.drawn_materials() {
        let described = describe(document, &material.map_textures(|&texture| images[texture]));
        document.add("materials", described);
    }
    Ok(())
}

fn add_image(document: &mut Document, texture: &Texture) -> Result<Option<usize>, Cause> {
    let Some(image) = &texture.image else {
        document.losses.insert(format!("the missing texture {:?} is left out", texture.name));
        return Ok(None);
    };
    // A JPEG is several times smaller than a PNG of its pixels.
    let may_be_jpeg = texture.path.as_deref().is_some_and(|path| file::extension_of(path).starts_with("jp"));
    let jpeg =
        may_be_jpeg.then(|| texture.original()).flatten().filter(|(_, bytes)| bytes.starts_with(b"\xff\xd8\xff"));
    let (bytes, kind) = match jpeg {
        Some((_, bytes)) => (bytes, "image/jpeg"),
        None => (image.encode_png()?, "image/png"),
    };
    let view = document.add_view(&bytes, None);
    Ok(Some(document.add("images", json!({ "name": texture.name, "mimeType": kind, "bufferView": view }))))
}

/// The textures of `material` are indices of images.
fn describe(document: &mut Document, material: &Material<usize>) -> Value {
    for (is_lost, what) in
        [(material.blend == Blend::Additive, "additive blending"), (material.wireframe, "wireframes")]
    {
        document.losses.extend(is_lost.then(|| format!("glTF has no {what}, which material {:?} uses", material.name)));
    }
    let [color_map, normal_map, emissive_map, roughness_map] =
        [material.texture, material.normal_map, material.emissive_map, material.roughness_map]
            .map(|image| Some(json!({ "index": add_texture(document, material, image?) })));
    let [r, g, b, _] = material.emissive.to_array();
    let strength = r.max(g).max(b).max(1.0);
    let [roughness, metallic] = document.fractions([material.roughness, material.metallic]);
    let (alpha_mode, cutoff) = match material.blend {
        Blend::Opaque => (None, None),
        Blend::Cutout(cutoff) => (Some("MASK"), Some(cutoff.max(0.0))),
        Blend::Alpha | Blend::Additive => (Some("BLEND"), None),
    };
    let mut described = json!({
        "name": material.name,
        "pbrMetallicRoughness": {
            "baseColorFactor": document.fractions(material.color.to_array()),
            "baseColorTexture": color_map,
            "roughnessFactor": roughness,
            "metallicFactor": metallic,
            "metallicRoughnessTexture": roughness_map,
        },
        "normalTexture": normal_map,
        "emissiveFactor": document.fractions([r, g, b].map(|channel| channel / strength)),
        "emissiveTexture": emissive_map,
        "alphaMode": alpha_mode,
        "alphaCutoff": cutoff,
        "doubleSided": (material.cull == Cull::None).then_some(true),
    });

    // An unlit material may have no other extension.
    let (extension, settings) = match material.unlit {
        true => ("KHR_materials_unlit", json!({})),
        false if strength > 1.0 => ("KHR_materials_emissive_strength", json!({ "emissiveStrength": strength })),
        false => return described,
    };
    document.add_once("extensionsUsed", extension.into());
    described["extensions"][extension] = settings;
    described
}

fn add_texture(document: &mut Document, material: &Material<usize>, image: usize) -> usize {
    let sampler = json!({
        "magFilter": if material.pixelated { gl::NEAREST } else { gl::LINEAR },
        "minFilter": gl::LINEAR_MIPMAP_LINEAR,
        "wrapS": wrap_code(material.wrap[0]),
        "wrapT": wrap_code(material.wrap[1]),
    });
    let sampler = document.add_once("samplers", sampler);
    document.add_once("textures", json!({ "source": image, "sampler": sampler }))
}
