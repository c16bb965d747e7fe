//! The types of object that matter to a model.

use crate::model::x::surface;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Frame,
    Matrix,
    Mesh,
    Normals,
    TextureCoords,
    VertexColors,
    MaterialList,
    DeclData,
    FvfData,
    SkinWeights,
    Material,
    Texture,
    NormalMap,
    Surface,
    Effect,
    EffectString,
    TickRate,
    AnimationSet,
    Animation,
    AnimationKey,
    /// Known to hold nothing that a model needs.
    Unneeded,
}

impl Kind {
    pub(super) fn of(template: &str) -> Option<Self> {
        const NAMES: [(&str, Kind); 25] = [
            ("Frame", Kind::Frame),
            ("FrameTransformMatrix", Kind::Matrix),
            ("AnimationKey", Kind::AnimationKey),
            ("Animation", Kind::Animation),
            ("SkinWeights", Kind::SkinWeights),
            ("Material", Kind::Material),
            ("Mesh", Kind::Mesh),
            ("MeshNormals", Kind::Normals),
            ("MeshTextureCoords", Kind::TextureCoords),
            ("MeshMaterialList", Kind::MaterialList),
            ("TextureFilename", Kind::Texture),
            ("MeshVertexColors", Kind::VertexColors),
            ("AnimationOptions", Kind::Unneeded),
            ("VertexDuplicationIndices", Kind::Unneeded),
            ("XSkinMeshHeader", Kind::Unneeded),
            ("Header", Kind::Unneeded),
            ("DeclData", Kind::DeclData),
            ("FVFData", Kind::FvfData),
            ("NormalMapFilename", Kind::NormalMap),
            (surface::TEMPLATE, Kind::Surface),
            ("EffectInstance", Kind::Effect),
            ("EffectParamString", Kind::EffectString),
            ("AnimTicksPerSecond", Kind::TickRate),
            ("AnimationSet", Kind::AnimationSet),
            ("MeshFaceWraps", Kind::Unneeded),
        ];
        NAMES
            .iter()
            .find(|(name, _)| {
                name.len() == template.len() && (*name == template || name.eq_ignore_ascii_case(template))
            })
            .map(|entry| entry.1)
    }

    /// Whether this kind of object belongs directly within a mesh.
    pub(super) fn is_part_of_mesh(self) -> bool {
        use Kind::*;
        matches!(self, Normals | TextureCoords | VertexColors | MaterialList | DeclData | FvfData | SkinWeights)
    }

    /// Whether a reference to this kind of object stands for a copy of it. The others can be shared.
    pub(super) fn is_copied_by_reference(self) -> bool {
        !matches!(self, Self::Frame | Self::Mesh | Self::Material | Self::AnimationSet | Self::TickRate)
    }

    /// Whether a sound file can have `child` directly within this.
    pub(super) fn can_hold(self, child: Self) -> bool {
        use Kind::*;
        match self {
            Frame => true,
            Mesh => child.is_part_of_mesh() || matches!(child, Material | Matrix | Unneeded),
            MaterialList => child == Material,
            Material => matches!(child, Texture | NormalMap | Surface | Effect),
            Effect => child == EffectString,
            AnimationSet => matches!(child, Animation | TickRate),
            Animation => matches!(child, AnimationKey | Unneeded),
            _ => false,
        }
    }
}
