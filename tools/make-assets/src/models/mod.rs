//! Ridgeline's models: the aircraft, the things they shoot at, and what stands on the island.

mod builder;
mod cockpit;
mod fighter;
mod fittings;
mod jet;
mod livery;
mod props;
pub(crate) mod structures;
mod surface;
mod trainer;

use std::{fs, path::Path};

use alula_assets::{Model, file, model::XEncoding};
use alula_flight::Airframe;
use anyhow::Result;

use self::{
    builder::Builder,
    cockpit::Cockpit,
    fittings::Panel,
    livery::{Livery, Palette},
    surface::Loft,
};

/// Everything that makes one aircraft's model and pictures.
struct Design {
    body: Loft,
    canopy: Loft,
    cockpit: Cockpit,
    panels: Vec<Panel>,
    /// Where seams run round the body, along z.
    bulkheads: &'static [f32],
    /// Adds all but the body, the cockpit and the panels.
    fit_out: fn(&Airframe, &mut Builder),
    livery: Livery,
    /// Each scheme, and what its picture's name ends in.
    schemes: &'static [(&'static str, Palette)],
}

/// The colours that opponents fly in.
const RIVAL: (&str, Palette) =
    ("-rival", Palette { main: 0x2b2e35, light: 0xffc629, dark: 0x111216, accent: 0xe8e6e0 });

fn save(assets: &Path, name: &str, model: Model) -> Result<()> {
    fs::create_dir_all(assets.join("models"))?;
    Ok(file::write(&assets.join(format!("models/{name}.x")), &model.to_x(XEncoding::CompressedBinary)?)?)
}

pub(crate) fn make_aircraft(assets: &Path) -> Result<()> {
    for (name, design) in [("fighter", fighter::design()), ("trainer", trainer::design()), ("jet", jet::design())] {
        let airframe: Airframe = fs::read_to_string(assets.join(format!("aircraft/{name}.toml")))?.parse()?;
        let mut builder = Builder::new();
        builder.fuselage(&design.body, &design.canopy, &design.cockpit);
        design.panels.iter().for_each(|panel| builder.panel(panel));
        (design.fit_out)(&airframe, &mut builder);
        save(assets, name, builder.finish(&format!("{name}.png")))?;
        for (ending, palette) in design.schemes {
            let paint = |spot: &_| (design.livery)(spot, palette);
            let picture = livery::bake(&design.body, &design.canopy, &design.panels, design.bulkheads, paint);
            picture.save(assets.join(format!("models/{name}{ending}.png")))?;
        }
    }
    let props = [
        ("balloon", props::balloon()),
        ("truck", props::truck()),
        ("missile", props::missile()),
        ("gate", props::gate()),
    ];
    for (name, builder) in props {
        save(assets, name, builder.finish(""))?;
    }
    Ok(())
}
