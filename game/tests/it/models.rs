//! Fitting strangers' models.

use alula::{
    math::{Mat3, Mat4},
    prelude::*,
};
use alula_ridgeline::content::{Library, built_in_model, fit_model, guess_axes};

#[test]
fn our_aircraft_are_fitted_rightly_from_any_axes_and_size() {
    let library = Library::load(None).unwrap();
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    for aircraft in &library.hangar {
        for (nose, up) in [(-z, y), (z, y), (x, y), (-x, y), (y, z), (-y, z), (y, -z), (x, z)] {
            let mut model = built_in_model(&aircraft.traits.model).unwrap();
            let turn = Mat4::from_mat3(Mat3::from_cols(nose.cross(up), up, -nose) * 39.4);
            model.nodes[0].local = Mat4::from_translation(Vec3::splat(900.0)) * turn;
            assert_eq!(guess_axes(&model, None), (nose, up), "{}", aircraft.id);
            fit_model(&mut model, &aircraft.airframe, None).unwrap();
            let bounds = model.bounds();
            assert!(
                (bounds.size().max_element() / aircraft.airframe.wing.span - 1.05).abs() < 1e-3
                    && bounds.center().length() < 0.5
            );
        }
    }
}

#[test]
fn the_nose_can_be_given() {
    let model = built_in_model("fighter.x").unwrap();
    assert_eq!(guess_axes(&model, Some("+Z".parse().unwrap())), (Vec3::Z, Vec3::Y));
}

#[test]
#[ignore = "needs ALULA_CORPUS"]
fn corpus_aircraft_fly_nose_first() {
    let corpus = std::path::PathBuf::from(std::env::var_os("ALULA_CORPUS").unwrap()).join("x");
    let noses = [
        ("blitz3d/biplane.x", Vec3::Z),
        ("blitz3d/747.X", Vec3::NEG_Z),
        ("blitz3d/plane.x", Vec3::X),
        ("blitz3d/ship.x", Vec3::NEG_Z),
        ("dxsdk/airplane_2.x", Vec3::Z),
        ("helicopter/heli.x", Vec3::NEG_Z),
    ];
    let guesses = noses.map(|(file, _)| (file, guess_axes(&Model::load(corpus.join(file)).unwrap(), None)));
    assert_eq!(guesses, noses.map(|(file, nose)| (file, (nose, Vec3::Y))));
}

#[test]
fn our_model_is_used_as_it_is_and_grows_with_a_longer_wing() {
    let folder = tempfile::tempdir().unwrap();
    let glider = include_str!("../../../assets/aircraft/trainer.toml").replace("span = 10.9", "span = 20");
    std::fs::write(folder.path().join("glider.toml"), glider).unwrap();
    let library = Library::load(Some(folder.path())).unwrap();
    for id in ["trainer", "fighter", "jet"] {
        let aircraft = library.aircraft(id).unwrap();
        assert_eq!(aircraft.model.bounds(), built_in_model(&aircraft.traits.model).unwrap().bounds());
    }
    assert!((library.aircraft("glider").unwrap().model.bounds().size().x - 20.0).abs() < 1.1);
}
