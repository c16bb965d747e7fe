//! OpenEXR.

use std::io::Cursor;

use exr::prelude::{self as openexr, FlatSamples, ReadChannels, ReadLayers, WritableImage};

use super::compressed_sample_count;
use crate::heightmap::{
    Error, Heightmap, Unit,
    error::{Result, fail},
};

/// Where heights are looked for, best first. Channels are stored alphabetically, so the first is often alpha.
const CHANNELS: [&str; 4] = ["Y", "height", "R", "Z"];

pub(super) fn read(bytes: &[u8]) -> Result<Heightmap> {
    let broken = |error| Error::new(format!("the EXR file cannot be read: {error}"));
    for header in openexr::MetaData::read_from_buffered(bytes, false).map_err(broken)?.headers {
        let size = header.layer_size;
        compressed_sample_count(size.0 as u64, size.1 as u64, bytes)?;
        compressed_sample_count(size.area() as u64, header.channels.list.len().div_ceil(4) as u64, bytes)?;
    }
    let reader = openexr::read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let layer = reader.all_attributes().non_parallel().from_buffered(Cursor::new(bytes)).map_err(broken)?.layer_data;

    let mut channels = layer.channel_data.list;
    let names: Vec<String> = channels.iter().map(|channel| channel.name.to_string()).collect();
    let named = |wanted: &&str| {
        names.iter().position(|name| name.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(wanted)))
    };
    let lone = || {
        (names.iter().filter(|name| *name != "A").count() <= 1)
            .then(|| names.iter().position(|name| name != "A").unwrap_or(0))
    };
    let Some(index) = CHANNELS.iter().find_map(named).or_else(lone).filter(|&index| index < names.len()) else {
        fail!("expected a channel called Y or R, or a lone one, found {names:?}");
    };
    let samples = match channels.swap_remove(index).sample_data {
        FlatSamples::F32(samples) => samples,
        other => other.values_as_f32().collect(),
    };
    if samples.len() != layer.size.area() {
        fail!("the channel {:?} is subsampled", names[index]);
    }
    let unit = Unit::of_floats(&samples);
    Ok(Heightmap::new(layer.size.0 as u32, layer.size.1 as u32, samples, unit))
}

pub(super) fn write(map: &Heightmap, notes: &mut Vec<String>) -> Result<Vec<u8>> {
    let samples = super::levels::floats(&map.samples, map.unit, notes);
    let channel = openexr::AnyChannel::new("Y", FlatSamples::F32(samples));
    let channels = openexr::AnyChannels::sort([channel].into_iter().collect());
    let size = (map.width as usize, map.height as usize);
    let image = openexr::Image::from_encoded_channels(size, openexr::Encoding::SMALL_LOSSLESS, channels);
    let mut file = Cursor::new(Vec::new());
    image.write().non_parallel().to_buffered(&mut file).map_err(Error::new)?;
    Ok(file.into_inner())
}
