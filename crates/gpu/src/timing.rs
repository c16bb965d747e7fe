//! How long the device spends on each pass.

use std::rc::Rc;

use ash::vk;

use crate::{
    Error, Gpu, Result,
    device::{Device, Garbage, Owned},
};

/// Passes beyond this many in one frame are not timed.
const MOST_PASSES: usize = 128;
const QUERIES: u32 = 2 * MOST_PASSES as u32;

/// The time that the device spent on all passes of one name in a frame.
#[derive(Clone, Copy, Debug)]
pub struct PassTime {
    /// The name given to the passes.
    pub name: &'static str,
    /// Their time together.
    pub milliseconds: f32,
}

/// One frame's timestamps: a pair for each pass.
pub(crate) struct Stopwatch {
    pool: Owned<vk::QueryPool>,
    names: Vec<&'static str>,
    running: bool,
}

impl Stopwatch {
    pub(crate) fn new(device: &Rc<Device>) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(QUERIES);
        // SAFETY: the pool is reset before any command can use it.
        let pool = unsafe {
            let pool = device.raw.create_query_pool(&info, None)?;
            device.raw.reset_query_pool(pool, 0, QUERIES);
            pool
        };
        Ok(Self { pool: Owned::new(device, pool, Garbage::QueryPool), names: Vec::new(), running: false })
    }

    fn start(&mut self, commands: vk::CommandBuffer, name: &'static str) {
        self.running = self.names.len() < MOST_PASSES && self.pool.device.adapter.timestamp_bits > 0;
        if self.running {
            self.names.push(name);
            self.stamp(commands, 2 * self.names.len() - 2);
        }
    }

    fn stop(&mut self, commands: vk::CommandBuffer) {
        if self.running {
            self.stamp(commands, 2 * self.names.len() - 1);
        }
    }

    fn stamp(&self, commands: vk::CommandBuffer, query: usize) {
        let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
        // SAFETY: `commands` is this frame's, and each query is written once between resets.
        unsafe { self.pool.device.raw.cmd_write_timestamp2(commands, stage, self.pool.raw, query as u32) }
    }

    /// Replaces `times` with what was timed, if anything was, and starts afresh.
    ///
    /// # Safety
    /// The frame that was timed is finished.
    pub(crate) unsafe fn collect(&mut self, times: &mut Vec<PassTime>) -> Result<()> {
        if self.names.is_empty() {
            return Ok(());
        }
        let device = &self.pool.device;
        let mut ticks = [0u64; QUERIES as usize];
        let ticks = &mut ticks[..2 * self.names.len()];
        // SAFETY: no command is using the pool.
        let read = unsafe {
            let read = device.raw.get_query_pool_results(self.pool.raw, 0, ticks, vk::QueryResultFlags::TYPE_64);
            device.raw.reset_query_pool(self.pool.raw, 0, QUERIES);
            read
        };
        times.clear();
        let valid = u64::MAX >> (64 - device.adapter.timestamp_bits);
        for (name, pair) in self.names.drain(..).zip(ticks.chunks(2)) {
            let milliseconds = (pair[1].wrapping_sub(pair[0]) & valid) as f32 * device.limits().timestamp_period * 1e-6;
            match times.iter_mut().find(|time| time.name == name) {
                Some(time) => time.milliseconds += milliseconds,
                None => times.push(PassTime { name, milliseconds }),
            }
        }
        match read {
            Err(vk::Result::NOT_READY) => times.clear(),
            read => read?,
        }
        Ok(())
    }
}

impl Gpu {
    /// Replaces `times` with those of the latest frame known to be finished, in the order that its passes ran.
    pub fn pass_times(&self, times: &mut Vec<PassTime>) {
        times.clone_from(&self.0.frames.borrow().times);
    }

    /// Runs `record` as the one open pass, between two timestamps.
    pub(crate) fn timed_pass<T, E: From<Error>>(
        &self,
        name: &'static str,
        record: impl FnOnce(vk::CommandBuffer) -> Result<T, E>,
    ) -> Result<T, E> {
        let commands = self.between_passes()?;
        self.frame()?.stopwatch.start(commands, name);
        self.0.in_pass.set(true);
        let result = record(commands);
        self.0.in_pass.set(false);
        self.frame()?.stopwatch.stop(commands);
        result
    }
}
