//! Models whose parts and bones move.

use std::f32::consts::FRAC_PI_2;

use alula_assets::{
    Color, Material, Model,
    model::{Influence, Joint, Node, Pose, Skin},
};
use alula_math::{Mat4, Quat, Ray, Transform, Vec3};

use crate::studio::*;

/// A root, and a child one to its right that holds a small red square a further half to the right.
fn arm() -> Model {
    let mut hand = card(0.4);
    hand.positions.iter_mut().for_each(|position| position.x += 0.5);
    let elbow = Node { parent: Some(0), local: Mat4::from_translation(Vec3::X), meshes: vec![0], ..Default::default() };
    Model {
        nodes: vec![Node::default(), elbow],
        materials: vec![Material { unlit: true, ..RED.into() }],
        ..hand.into()
    }
}

/// The same, but with the square skinned to both nodes alike.
fn skinned_arm() -> Model {
    let mut model = arm();
    let mesh = &mut model.meshes[0];
    let joints = vec![
        Joint { node: 0, inverse_bind: Mat4::from_translation(Vec3::X) },
        Joint { node: 1, inverse_bind: Mat4::IDENTITY },
    ];
    let influence = Influence { joints: [0, 1, 0, 0], weights: [0.5, 0.5, 0.0, 0.0] };
    mesh.skin = Some(Skin { joints, influences: vec![influence; mesh.positions.len()] });
    model
}

#[test]
fn each_object_takes_its_own_pose() {
    for (model, bent_at) in [(arm(), [1.0, 0.5]), (skinned_arm(), [1.25, 0.25])] {
        let mut studio = Studio::new();
        let id = studio.add_model(&model).unwrap();
        studio.add_object(id, &[0.0, -1.0, 0.0].into()).unwrap();
        let bent = studio.add_object(id, &Transform::IDENTITY).unwrap();
        assert_color(studio.shoot().at([1.5, 0.0, 0.0]), RED);

        let mut pose = Pose::rest(&model);
        pose.turn(1, Quat::from_rotation_z(FRAC_PI_2));
        studio.set_pose(bent, &pose).unwrap();
        let picture = studio.shoot();
        assert_color(picture.at([bent_at[0], bent_at[1], 0.0]), RED);
        assert_color(picture.at([1.5, 0.0, 0.0]), Color::BLACK);
        assert_color(picture.at([1.5, -1.0, 0.0]), RED);
        let hit = studio.pick(Ray::new([bent_at[0], bent_at[1], 5.0], [0.0, 0.0, -1.0])).unwrap();
        assert_eq!((hit.object, hit.node), (bent, 1));
    }
}

#[test]
fn a_pose_that_reaches_into_view_is_not_culled() {
    let (mut studio, model) = (Studio::new(), arm());
    let id = studio.add_model(&model).unwrap();
    let object = studio.add_object(id, &[50.0, 0.0, 0.0].into()).unwrap();
    let mut pose = Pose::rest(&model);
    pose.set(1, Transform::from_xyz(-50.5, 0.0, 0.0));
    studio.set_pose(object, &pose).unwrap();
    for visible in [true, false, true] {
        studio.set_visible(object, visible);
        assert_color(studio.shoot().at([0.0; 3]), if visible { RED } else { Color::BLACK });
    }
}

#[test]
fn nodes_that_mirror_or_flatten_are_drawn_as_they_say() {
    let (mut studio, mut model) = (Studio::new(), arm());
    model.nodes[0].local = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    let id = studio.add_model(&model).unwrap();
    let object = studio.add_object(id, &Transform::IDENTITY).unwrap();
    assert_color(studio.shoot().at([-1.5, 0.0, 0.0]), RED);

    model.nodes[0].local = Mat4::from_scale(Vec3::ZERO);
    studio.set_visible(object, false);
    studio.replace_model(id, &model).unwrap();
    studio.set_visible(object, true);
    assert_eq!(studio.shoot().count(|color| color.r > 0.0), 0);
    let mut pose = Pose::rest(&model);
    pose.set(0, Transform::IDENTITY);
    studio.set_pose(object, &pose).unwrap();
    assert_color(studio.shoot().at([1.5, 0.0, 0.0]), RED);
}
