use std::sync::Arc;

use alula_assets::{
    Model,
    model::{Clip, Keys, Node, Track},
};
use alula_ecs::Animator;
use alula_math::Vec3;

/// One node, which "walk" takes from 0 to 1 along X in a second and "sit" holds at 10.
fn animator() -> Animator {
    let clip = |name: &str, xs: [f32; 2]| {
        let translation = Keys { times: vec![0.0, 1.0], values: xs.map(|x| Vec3::X * x).to_vec() };
        Clip { name: name.into(), duration: 1.0, tracks: vec![Track { translation, ..Track::default() }] }
    };
    let clips = vec![clip("walk", [0.0, 1.0]), clip("sit", [10.0, 10.0])];
    Animator::new(Arc::new(Model { nodes: vec![Node::default()], clips, ..Model::default() }))
}

fn x(animator: &mut Animator, seconds_ago: f32) -> f64 {
    (animator.pose(seconds_ago).local(0).translation.x * 1e3).round() / 1e3
}

#[test]
fn a_loop_wraps_and_asking_again_does_not_restart_it() {
    let mut animator = animator().playing("walk");
    animator.advance(1.25);
    animator.play("walk");
    animator.play("no such clip");
    assert_eq!([x(&mut animator, 0.0), x(&mut animator, 0.05)], [0.25, 0.2]);
    assert!(!animator.is_finished());
}

#[test]
fn a_clip_played_once_holds_its_end() {
    let mut animator = animator();
    animator.play_once("walk");
    animator.advance(3.0);
    assert!(animator.is_finished());
    assert_eq!(x(&mut animator, 0.005), 1.0);
}

#[test]
fn fades_never_jump_even_when_interrupted() {
    let mut animator = animator().playing("sit");
    let mut last = x(&mut animator, 0.0);
    for step in 0..100 {
        match step {
            0 | 20 => animator.play("walk"),
            12 => animator.play("sit"),
            _ => {}
        }
        animator.advance(1.0 / 120.0);
        let now = x(&mut animator, 0.0);
        assert!((now - last).abs() < 0.8, "step {step}: {last} to {now}");
        last = now;
    }
    assert_eq!(last, 0.667);
}
