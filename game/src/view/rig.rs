//! An aircraft's moving parts, found by the names of its model's nodes.

use std::{f32::consts::TAU, sync::Arc};

use alula::{
    formats::{
        Material,
        model::{Blend, Cull, Node, Subset, Texture},
    },
    math::Mat4,
    prelude::*,
};
use alula_flight::Aircraft;

use super::hud::Dial;
use crate::content::is_rigged;

/// What moves a node.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// On the left (-1) or right (1).
    Aileron(f32),
    Elevator,
    Rudder,
    Flap,
    Propeller,
    /// The blur that stands in for a fast propeller.
    Disc,
    /// On the left (-1), in the middle (0) or on the right (1).
    Gear(f32),
    Pilot,
    Stick,
    Throttle,
}

/// How the names of the nodes with each role start.
const ROLES: [(&str, Role); 13] = [
    ("aileron_left", Role::Aileron(-1.0)),
    ("aileron_right", Role::Aileron(1.0)),
    ("elevator", Role::Elevator),
    ("rudder", Role::Rudder),
    ("flap", Role::Flap),
    ("propeller", Role::Propeller),
    ("blur", Role::Disc),
    ("gear_left", Role::Gear(-1.0)),
    ("gear_right", Role::Gear(1.0)),
    ("gear", Role::Gear(0.0)),
    ("pilot", Role::Pilot),
    ("stick", Role::Stick),
    ("throttle", Role::Throttle),
];

/// The names of a model's nodes that mean something to the game.
pub(crate) fn known_nodes(model: &Model) -> Vec<&str> {
    let starts = || ROLES.iter().map(|(start, _)| *start).chain(["cockpit", "gun", "wingtip_", "exhaust", "dial_"]);
    model
        .nodes
        .iter()
        .map(|node| node.name.as_str())
        .filter(|name| starts().any(|start| name.starts_with(start)))
        .collect()
}

/// The places and moving parts of one model.
#[derive(Clone, Debug)]
pub(super) struct Rig {
    parts: Vec<(usize, Role)>,
    pub rest: Pose,
    /// Its span, or more if it is long, for keeping cameras at a distance.
    pub size: f32,
    /// The pilot's eyes.
    pub eye: Vec3,
    /// Each instrument, with the frame in which its face is the unit circle that looks along Z.
    pub dials: Vec<(Dial, Mat4)>,
    pub wing_tips: [Vec3; 2],
    /// Where a jet's flame starts.
    pub exhaust: Option<Vec3>,
    /// Whether the model was made for the game. Any other would only block the view from inside.
    pub has_cockpit: bool,
}

impl Rig {
    /// Finds the parts of a model whose wings are `span` metres across, and gives its propellers their blur.
    pub(super) fn new(model: &mut Model, span: f32) -> Self {
        let role = |node: &Node| ROLES.iter().find(|(name, _)| node.name.starts_with(name)).map(|(_, role)| *role);
        let has_cockpit = is_rigged(model);
        // Only a model that was made for the game has its hinges where the game expects them.
        let parts = |model: &Model| -> Vec<_> {
            model
                .nodes
                .iter()
                .enumerate()
                .filter_map(|(index, node)| Some((index, role(node)?)))
                .filter(|_| has_cockpit)
                // A `propeller_blade` already turns with the `propeller` that holds it.
                .filter(|(index, own)| model.nodes[*index].parent.and_then(|it| role(&model.nodes[it])) != Some(*own))
                .collect()
        };
        for (node, _) in parts(model).into_iter().filter(|(_, role)| *role == Role::Propeller) {
            add_blur(model, node);
        }
        let matrices = model.rest_matrices();
        let place = |name: &str| model.find_node(name).map(|node| matrices[node].w_axis.truncate());
        Self {
            parts: parts(model),
            rest: Pose::rest(model),
            size: span.max(0.88 * model.bounds().size().z as f32),
            eye: place("cockpit").filter(|_| has_cockpit).unwrap_or(Vec3::Y * 0.08 * span),
            dials: Dial::NODES
                .iter()
                .filter_map(|(name, dial)| Some((*dial, matrices[model.find_node(name)?])))
                .collect(),
            wing_tips: [("wingtip_left", -0.5), ("wingtip_right", 0.5)]
                .map(|(name, x)| place(name).unwrap_or(Vec3::X * x * span)),
            exhaust: place("exhaust"),
            has_cockpit,
        }
    }

    /// Moves the parts as the aircraft's are. `spin` is the propeller's angle, and `inside` hides the pilot.
    pub(super) fn pose(&self, pose: &mut Pose, aircraft: &Aircraft, spin: f32, inside: bool) {
        let (surfaces, limits) = (&aircraft.surfaces, &aircraft.airframe().limits);
        let angle = |share: f64, degrees: f64| (share * degrees).to_radians() as f32;
        let (running, idling) = (aircraft.condition.engine > 0.0, aircraft.readings().power < 0.15);
        for &(node, role) in &self.parts {
            let rest = pose.rest_local(node);
            let turned = |rotation: Quat| rest.with_rotation(rest.rotation * rotation);
            let shown =
                |transform: Transform, shown: bool| if shown { transform } else { rest.with_uniform_scale(1e-4) };
            let local = match role {
                Role::Aileron(side) => turned(Quat::from_rotation_x(-side * angle(surfaces.roll, limits.aileron))),
                Role::Elevator => turned(Quat::from_rotation_x(-angle(surfaces.pitch, limits.elevator))),
                Role::Rudder => turned(Quat::from_rotation_y(angle(surfaces.yaw, limits.rudder))),
                Role::Flap => turned(Quat::from_rotation_x(angle(surfaces.flaps, 35.0))),
                Role::Propeller => shown(turned(Quat::from_rotation_z(-spin)), idling),
                Role::Disc => shown(turned(Quat::from_rotation_z(-spin)), running),
                Role::Pilot => shown(rest, !inside),
                Role::Stick => turned(
                    Quat::from_rotation_x(angle(surfaces.pitch, 18.0))
                        * Quat::from_rotation_z(-angle(surfaces.roll, 14.0)),
                ),
                Role::Throttle => turned(Quat::from_rotation_x(angle(0.5 - surfaces.throttle, 50.0))),
                Role::Gear(side) => {
                    let fold = angle(1.0 - surfaces.gear, 90.0);
                    let mut leg = turned(if side == 0.0 {
                        Quat::from_rotation_x(-fold)
                    } else {
                        Quat::from_rotation_z(-side * fold)
                    });
                    let wheels = aircraft.airframe().gear.wheels.iter().zip(aircraft.wheels());
                    let own = wheels.filter(|(wheel, _)| (wheel.at[1] * 100.0).clamp(-1.0, 1.0) as f32 == side);
                    leg.translation.y += own.map(|(_, state)| state.compression).fold(0.0, f64::max);
                    shown(leg, surfaces.gear > 0.02)
                }
            };
            pose.set(node, local);
        }
    }
}

/// Adds a streaked, translucent disc as large as a propeller, beside it in the tree.
fn add_blur(model: &mut Model, propeller: usize) {
    let Node { parent, local, meshes, .. } = model.nodes[propeller].clone();
    let corners = meshes.iter().flat_map(|mesh| &model.meshes[*mesh].positions);
    let radius = corners.map(|corner| corner.truncate().length()).fold(0.0, f32::max);
    let picture = Image::from_fn(128, 128, |x, y| {
        let point = (Vec2::new(x as f32, y as f32) - 63.5) / 63.0;
        let (reach, streak) = (point.length(), (0.5 + 0.5 * (point.to_angle() * 3.0).cos()).powi(2));
        let alpha = (0.07 + 0.3 * streak) * ((1.0 - reach) * 40.0).clamp(0.0, 1.0) * (1.3 - 0.6 * reach);
        if reach > 0.93 { [255, 198, 41, (150.0 * alpha) as u8] } else { [20, 22, 26, (255.0 * alpha) as u8] }
    });
    let rim: Vec<Vec2> = (0..16).map(|step| Vec2::from_angle(TAU * step as f32 / 16.0) * 1.02).collect();
    let indices: Vec<u32> = (2..16).flat_map(|last| [0, last - 1, last]).collect();
    model.nodes.push(Node { name: "blur".to_owned(), parent, local, meshes: vec![model.meshes.len()] });
    model.meshes.push(Mesh {
        positions: rim.iter().map(|point| point.extend(0.0) * radius).collect(),
        normals: vec![Vec3::Z; rim.len()],
        uvs: rim.iter().map(|point| *point * 0.49 + 0.5).collect(),
        subsets: vec![Subset { indices: 0..indices.len() as u32, material: model.materials.len() }],
        indices,
        ..Mesh::default()
    });
    let texture = Some(model.textures.len());
    model.materials.push(Material {
        texture,
        blend: Blend::Alpha,
        cull: Cull::None,
        roughness: 1.0,
        ..Material::default()
    });
    model.textures.push(Texture { name: "blur".to_owned(), image: Some(Arc::new(picture)), ..Texture::default() });
}
