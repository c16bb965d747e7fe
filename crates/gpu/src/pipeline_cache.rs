//! Compiled pipelines, kept on disk from one run to the next.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

use ash::vk;

use crate::{
    Result,
    device::{Device, Garbage, Owned},
};

pub(crate) struct PipelineCache {
    handle: Owned<vk::PipelineCache>,
    file: Option<PathBuf>,
}

impl PipelineCache {
    pub(crate) fn open(device: &Rc<Device>, folder: Option<&Path>) -> Result<Self> {
        let driver = u128::from_be_bytes(device.adapter.properties.pipeline_cache_uuid);
        let file = folder.map(|folder| folder.join(format!("pipelines-{driver:032x}.bin")));
        let stored = file.as_ref().and_then(|file| fs::read(file).ok()).unwrap_or_default();
        // Drivers trust this data, and some crash on a damaged copy.
        let intact = stored.split_last_chunk().filter(|(data, sum)| checksum(data) == **sum);
        let info = vk::PipelineCacheCreateInfo::default().initial_data(intact.map_or(&[], |(data, _)| data));
        // SAFETY: the data is empty or is what this driver wrote.
        let raw = unsafe { device.raw.create_pipeline_cache(&info, None) }?;
        Ok(Self { handle: Owned::new(device, raw, Garbage::PipelineCache), file })
    }

    pub(crate) fn raw(&self) -> vk::PipelineCache {
        self.handle.raw
    }

    fn save(&self, file: &Path) -> io::Result<()> {
        // SAFETY: a query on the live cache.
        let mut data =
            unsafe { self.handle.device.raw.get_pipeline_cache_data(self.raw()) }.map_err(io::Error::other)?;
        data.extend(checksum(&data));
        fs::create_dir_all(file.parent().unwrap_or(file))?;
        fs::write(file, data)
    }
}

impl Drop for PipelineCache {
    fn drop(&mut self) {
        if let Some(file) = &self.file
            && let Err(error) = self.save(file)
        {
            tracing::debug!("pipelines were not cached in {}: {error}", file.display());
        }
    }
}

fn checksum(data: &[u8]) -> [u8; 8] {
    let mut hasher = DefaultHasher::new();
    hasher.write(data);
    hasher.finish().to_le_bytes()
}
