//! The pass over a file: which object belongs to which.
//!
//! Each object joins the latest one that it can belong to, whatever the braces say, so a stray or missing brace costs
//! nothing. Only frames rely on braces to nest.

use alula_xfile::{Event, Label, Reader, Result, Source, limits::MAX_DEPTH};

use super::{
    Link, Named,
    animation::Animations,
    kind::Kind,
    lists,
    materials::Materials,
    mesh::{MeshDraft, PendingMesh},
    survey::{Skipping, Survey},
    warnings::Warnings,
};
use crate::model::{Node, polygon::Triangulator, x::UNNAMED};

/// How many bytes references may ask to have read again, beyond the size of the file.
const FREE_COPIED_BYTES: usize = 64 << 20;
const MAX_COPY_DEPTH: usize = 4;

/// What a file holds, with its references not yet followed.
#[derive(Default)]
pub(super) struct Contents<'a> {
    /// One for each frame.
    pub(super) nodes: Vec<Node>,
    pub(super) frames: Vec<Named<'a>>,
    /// The meshes and frames that frames refer to, each after the index of the frame that does.
    pub(super) placements: Vec<(usize, Named<'a>)>,
    pub(super) meshes: Vec<PendingMesh<'a>>,
    pub(super) materials: Materials<'a>,
    pub(super) animations: Animations<'a>,
    pub(super) warnings: Warnings,
}

pub(super) fn parse<'a>(source: &'a Source<'_>) -> Result<Contents<'a>> {
    let mut reader = source.reader();
    let mut parser = Parser {
        start: reader.clone(),
        contents: Contents::default(),
        open: Vec::with_capacity(16),
        mesh: None,
        triangulator: Triangulator::default(),
        survey: None,
        skipping: Skipping::default(),
        copy_depth: 0,
        copy_budget: FREE_COPIED_BYTES + reader.most_numbers_left() * 4,
    };
    let mut is_empty = true;
    while let Some(event) = reader.next_event()? {
        is_empty &= !matches!(event, Event::Open { .. });
        parser.handle(event, &mut reader)?;
    }
    if is_empty {
        return Err(reader.expected("an object"));
    }
    if !parser.open.is_empty() {
        // Nobody edits these by hand, so the file has lost its end.
        if source.header().encoding.is_binary() {
            return Err(reader.expected("a closing brace"));
        }
        parser.contents.warnings.add("the file ends with objects still open, so it may be cut short");
    }
    parser.finish_mesh();
    if let Some(warning) = parser.triangulator.warning() {
        parser.contents.warnings.add(warning);
    }
    Ok(parser.contents)
}

/// An object whose closing brace is still to come.
#[derive(Clone, Copy)]
struct Scope {
    kind: Kind,
    /// The nearest frame that is this object or holds it.
    frame: Option<usize>,
}

struct Parser<'a> {
    start: Reader<'a>,
    contents: Contents<'a>,
    open: Vec<Scope>,
    /// The latest mesh, which takes parts until the next one starts.
    mesh: Option<MeshDraft<'a>>,
    triangulator: Triangulator,
    survey: Option<Survey<'a>>,
    skipping: Skipping,
    copy_depth: usize,
    copy_budget: usize,
}

impl<'a> Parser<'a> {
    fn handle(&mut self, event: Event<'a>, reader: &mut Reader<'a>) -> Result<()> {
        match event {
            Event::Open { template, label } => match Kind::of(&template) {
                Some(kind) => self.open_object(kind, label, reader)?,
                None if self.skipping.skip_unknown(reader)? => {}
                None => self.open_object(Kind::Unneeded, label, reader)?,
            },
            Event::Close => {
                if self.open.pop().is_none() {
                    self.contents.warnings.add("the file has more closing braces than opening ones");
                }
            }
            Event::Reference(label) => self.reference(Named { label, offset: reader.offset() }, reader)?,
            Event::Template(name) => self.skipping.skip_template(reader, &name)?,
        }
        Ok(())
    }

    fn open_object(&mut self, kind: Kind, label: Label<'a>, reader: &mut Reader<'a>) -> Result<()> {
        let named = Named { label, offset: reader.offset() };
        let may_be_for_reference = self.open.is_empty() && kind.is_copied_by_reference() && named.label != "".into();
        if may_be_for_reference && self.survey()?.is_referenced(named.offset) {
            return reader.skip_object().map(drop);
        }
        self.mend_braces(kind)?;
        if self.open.len() >= MAX_DEPTH {
            return Err(reader.error(format!("objects nest more than {MAX_DEPTH} deep")));
        }
        let outer = self.open.last().copied();
        let mut frame = outer.and_then(|scope| scope.frame);
        if kind == Kind::Mesh {
            self.finish_mesh();
        }
        let Contents { nodes, frames, materials, animations, warnings, .. } = &mut self.contents;
        match (kind, outer.map(|scope| scope.kind)) {
            (Kind::Frame, _) => {
                let name = if named.label.name.starts_with(UNNAMED) { "" } else { &named.label.name };
                nodes.push(Node { name: name.into(), parent: frame, ..Node::default() });
                frame = Some(frames.len());
                frames.push(named);
            }
            (Kind::Matrix, Some(Kind::Frame)) => {
                if let Some(node) = frame.map(|frame| &mut nodes[frame]) {
                    node.local = lists::matrix(reader)?.unwrap_or_else(|| {
                        warnings.about("frame", &node.name, "has a matrix that is not all finite, so it is left out");
                        node.local
                    });
                }
            }
            (Kind::Mesh, _) => self.mesh = Some(MeshDraft::read(reader, named, frame, warnings)?),
            (Kind::Material, outer) => {
                let index = materials.read(reader, named, warnings)?;
                if let (Some(Kind::Mesh | Kind::MaterialList), Some(mesh)) = (outer, &mut self.mesh) {
                    mesh.materials.push(Link::Index(index));
                }
            }
            (Kind::EffectString, Some(Kind::Effect))
                if !matches!(self.open[..], [.., Scope { kind: Kind::Material, .. }, _]) => {}
            (Kind::Texture | Kind::NormalMap | Kind::Surface, _) | (Kind::EffectString, Some(Kind::Effect)) => {
                materials.read_part(kind, reader)?;
            }
            (Kind::TickRate, _) => animations.read_tick_rate(reader)?,
            (Kind::AnimationSet, _) => animations.start_set(named.label.name),
            (Kind::Animation, _) => animations.start_animation(),
            (Kind::AnimationKey, _) => animations.read_keys(reader, warnings)?,
            _ if kind.is_part_of_mesh() => match &mut self.mesh {
                Some(mesh) => mesh.read_part(kind, reader, warnings)?,
                None => warnings.add("parts of a mesh come before any mesh, so they are left out"),
            },
            _ => {}
        }
        self.open.push(Scope { kind, frame });
        Ok(())
    }

    /// Where an object turns up in the wrong place and the file's braces do not balance, puts them right here.
    fn mend_braces(&mut self, kind: Kind) -> Result<()> {
        while self.open.last().is_some_and(|scope| !scope.kind.can_hold(kind)) && self.survey()?.missing_braces > 0 {
            self.survey()?.missing_braces -= 1;
            self.open.pop();
            self.contents.warnings.add("a closing brace is missing");
        }
        let outer = self.open.last().copied();
        let closed_early = match (kind, outer.map(|scope| scope.kind)) {
            (_, None | Some(Kind::Frame)) if kind.is_part_of_mesh() => Kind::Mesh,
            (Kind::Texture, Some(outer)) if outer != Kind::Material => Kind::Material,
            _ => return Ok(()),
        };
        if self.survey()?.missing_braces < 0 {
            self.survey()?.missing_braces += 1;
            self.open.push(Scope { kind: closed_early, frame: outer.and_then(|scope| scope.frame) });
            self.contents.warnings.add("the file has more closing braces than opening ones");
        }
        Ok(())
    }

    fn reference(&mut self, target: Named<'a>, reader: &Reader<'a>) -> Result<()> {
        let Some(scope) = self.open.last().copied() else { return Ok(()) };
        // These two are all that most files have, and they need no survey.
        let found = match scope.kind {
            Kind::Animation | Kind::MaterialList => None,
            _ => self.survey()?.find(&target),
        };
        match (scope, found, &mut self.mesh) {
            (Scope { kind: Kind::Animation, .. }, ..) => self.contents.animations.aim_at(target),
            (_, Some((kind, definition)), _) if kind.is_copied_by_reference() => self.copy(kind, definition, reader)?,
            (Scope { kind: Kind::MaterialList, .. }, _, Some(mesh))
            | (Scope { kind: Kind::Mesh, .. }, Some((Kind::Material, _)), Some(mesh)) => {
                mesh.materials.push(Link::Name(target));
            }
            (Scope { kind: Kind::Frame, frame: Some(frame) }, Some((Kind::Frame | Kind::Mesh, _)), _) => {
                self.contents.placements.push((frame, target));
            }
            (_, None, _) => {
                self.contents.warnings.about("object", &target.label.name, "is referred to but not defined")
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads an object again, as if it stood where `reference` is.
    fn copy(&mut self, kind: Kind, mut definition: Reader<'a>, reference: &Reader<'a>) -> Result<()> {
        let too_much = || reference.error(format!("references repeat more than {} MiB", FREE_COPIED_BYTES >> 20));
        if self.copy_depth == MAX_COPY_DEPTH {
            return Err(reference.error("an object refers to itself"));
        }
        let (start, depth) = (definition.offset(), self.open.len());
        self.copy_depth += 1;
        self.open_object(kind, "".into(), &mut definition)?;
        while self.open.len() > depth {
            let Some(event) = definition.next_event()? else { break };
            self.handle(event, &mut definition)?;
        }
        self.copy_depth -= 1;
        // Even an empty object costs something.
        self.copy_budget = self.copy_budget.checked_sub(definition.offset() - start + 64).ok_or_else(too_much)?;
        Ok(())
    }

    fn finish_mesh(&mut self) {
        if let Some(draft) = self.mesh.take() {
            let Contents { meshes, materials, warnings, .. } = &mut self.contents;
            meshes.push(draft.finish(&mut self.triangulator, materials.are_exact(), warnings));
        }
    }

    fn survey(&mut self) -> Result<&mut Survey<'a>> {
        Ok(match &mut self.survey {
            Some(survey) => survey,
            unmade => unmade.insert(Survey::new(self.start.clone())?),
        })
    }
}
