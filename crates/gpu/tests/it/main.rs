//! The wrapper on a real Vulkan device, with validation on.

use alula_gpu::*;

const SHADERS: &str = "
    struct Paint { color: vec4f }
    var<immediate> paint: Paint;
    @group(0) @binding(3) var<storage, read_write> numbers: array<u32>;

    @vertex fn vertex(@location(0) corner: vec2f) -> @builtin(position) vec4f { return vec4f(corner, 0.5, 1.0); }
    @fragment fn fragment() -> @location(0) vec4f { return paint.color; }
    @compute @workgroup_size(4) fn multiply(@builtin(global_invocation_id) id: vec3u) { numbers[id.x] *= variant(); }
";
const CORNERS: VertexLayout<'static> =
    VertexLayout { stride: 8, per_instance: false, attributes: &[VertexAttribute::new(0, VertexFormat::Float32x2, 0)] };

fn shader(name: &str) -> Vec<u32> {
    alula_shaders::compile("test", SHADERS).unwrap().into_iter().find(|entry| entry.name == name).unwrap().spirv
}

fn open() -> Gpu {
    Gpu::headless(&GpuOptions { validate: true, ..Default::default() }).unwrap()
}

fn validated(test: impl FnOnce(&Gpu) -> Result<()>) {
    let gpu = open();
    test(&gpu).and_then(|()| gpu.finish()).unwrap();
    assert_eq!(gpu.validation_messages(), [""; 0]);
}

fn flat_pipeline(gpu: &Gpu, target: &Image, layouts: &[VertexLayout<'_>]) -> Result<Pipeline> {
    let (vertex, fragment) = (shader("vertex"), shader("fragment"));
    gpu.pipeline(&PipelineDesc { layouts, ..PipelineDesc::new("flat", &vertex, &fragment, TargetFormat::of(target)) })
}

fn words(gpu: &Gpu, buffer: &Buffer) -> Result<Vec<u32>> {
    Ok(gpu.read_buffer(buffer)?.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect())
}

#[test]
fn validation_really_is_listening() {
    let gpu = open();
    let target = gpu.image(ImageDesc::new([2, 2], Format::Rgba8, ImageUse::Target)).unwrap();
    // The shader reads a location that no layout supplies.
    _ = flat_pipeline(&gpu, &target, &[]);
    assert_ne!(gpu.validation_messages(), [""; 0]);
}

#[test]
fn both_index_widths_draw_and_each_pass_is_timed() {
    validated(|gpu| {
        let target = gpu.image(ImageDesc::new([2, 2], Format::Rgba8, ImageUse::Target))?;
        let pipeline = flat_pipeline(gpu, &target, &[CORNERS])?;
        let corners =
            gpu.buffer_with(&[[-1.0_f32, -1.0], [0.5, -1.0], [-1.0, 0.5], [1.0, 1.0], [-0.5, 1.0], [1.0, -0.5]])?;
        let (narrow, wide) = (gpu.buffer_with(&[0_u16, 1, 2])?, gpu.buffer_with(&[3_u32, 4, 5])?);
        for _ in 0..3 {
            let color = Some(Attachment::new(&target, Load::Clear([0.0; 4])));
            gpu.render(&PassDesc { name: "corners", color, ..Default::default() }, |pass| {
                pass.set_pipeline(&pipeline);
                pass.set_vertices(0, &corners);
                for (indices, width, red) in [(&narrow, IndexType::U16, 1.0_f32), (&wide, IndexType::U32, 0.2)] {
                    pass.set_indices(indices, width);
                    pass.set_constants(&[red, 0.0, 0.0, 0.0]);
                    pass.draw_indexed(0..3, 0, 0..1);
                }
                Result::<()>::Ok(())
            })?;
            gpu.submit()?;
        }
        let pixels = gpu.read_image(&target, ImageRegion::default())?;
        assert_eq!([0, 4, 8, 12].map(|at| pixels[at]), [255, 0, 0, 51]);
        let mut times = Vec::new();
        gpu.pass_times(&mut times);
        assert!(matches!(times[..], [PassTime { name: "corners", milliseconds: 0.0..10_000.0 }]), "{times:?}");
        Ok(())
    });
}

#[test]
fn uploads_land_in_order_and_before_the_frames_passes() {
    validated(|gpu| {
        let numbers = gpu.buffer_with(&[1_u32; 4])?;
        let [double, triple] =
            [2, 3].map(|factor| gpu.compute_pipeline("multiply", &shader("multiply"), factor).unwrap());
        gpu.compute("multiply", |pass| {
            pass.bind(3, &numbers);
            pass.dispatch(&double, [1; 3]);
            pass.dispatch(&triple, [1; 3]);
            gpu.write_buffer(&numbers, 4, &[2_u32, 2])
        })?;
        gpu.update_buffer(&numbers, &[5_u32, 0, 3, 0], &[0..1, 2..3])?;
        assert_eq!(words(gpu, &numbers)?, [30, 12, 18, 6]);
        Ok(())
    });
}

#[test]
fn part_of_a_layer_is_written_and_mipmaps_follow() {
    validated(|gpu| {
        let desc = ImageDesc::new([2, 2], Format::R8, ImageUse::Texture).with_mipmaps();
        let image = gpu.image(ImageDesc { shape: ImageShape::Array(2), ..desc })?;
        let layer = ImageRegion { layer: 1, ..Default::default() };
        gpu.write_image(&image, layer, &[0_u8; 4])?;
        gpu.write_image(
            &image,
            ImageRegion { rect: Some(Rect { origin: [1, 0], size: [1, 2] }), ..layer },
            &[100_u8, 60],
        )?;
        gpu.generate_mipmaps(&image)?;
        assert_eq!(gpu.read_image(&image, layer)?, [0, 100, 0, 60]);
        assert_eq!(gpu.read_image(&image, ImageRegion { level: 1, ..layer })?, [40]);
        Ok(())
    });
}

#[test]
fn what_is_dropped_lasts_until_its_frame_is_done_and_no_longer() {
    validated(|gpu| {
        let copy = gpu.buffer(16)?;
        let before = gpu.bytes_in_use();
        let source = gpu.buffer(8 << 20)?;
        gpu.write_buffer(&source, 0, &[7_u32; 4])?;
        gpu.copy_buffer(&source.slice(0..16), &copy, 0)?;
        drop(source);
        assert!(gpu.bytes_in_use() >= before + (8 << 20));
        assert_eq!(words(gpu, &copy)?, [7; 4]);
        (0..6).try_for_each(|_| gpu.submit())?;
        assert_eq!(gpu.bytes_in_use(), before);
        Ok(())
    });
}

#[test]
fn what_the_device_cannot_do_is_an_error() {
    validated(|gpu| {
        for size in [[0, 4], [1 << 20, 4]] {
            let refusal = gpu.image(ImageDesc::new(size, Format::Rgba8, ImageUse::Texture)).err().unwrap();
            assert!(refusal.to_string().contains(&format!("{} x 4 pixels", size[0])));
        }
        assert!(matches!(gpu.buffer(1 << 46), Err(Error::OutOfMemory)));
        assert!(matches!(gpu.compute_pipeline("noise", &[1, 2, 3], 0), Err(Error::Unsupported(_))));
        Ok(())
    });
}

#[test]
#[should_panic = "multiply: slot 3 needs Storage"]
fn an_empty_slot_is_caught_before_the_driver_sees_it() {
    validated(|gpu| {
        let pipeline = gpu.compute_pipeline("multiply", &shader("multiply"), 2)?;
        gpu.compute("multiply", |pass| {
            pass.dispatch(&pipeline, [1; 3]);
            Ok(())
        })
    });
}

#[test]
fn the_pipeline_cache_is_kept_and_a_damaged_one_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let options = GpuOptions { validate: true, cache_folder: Some(folder.path().join("cache")), ..Default::default() };
    let run = || {
        let gpu = Gpu::headless(&options).unwrap();
        gpu.compute_pipeline("multiply", &shader("multiply"), 2).unwrap();
        assert_eq!(gpu.validation_messages(), [""; 0]);
    };
    run();
    let file = folder.path().join("cache").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(&file, b"cut short").unwrap();
    run();
    assert!(std::fs::read(&file).unwrap().len() > 32);
}

#[test]
#[should_panic = "streamed for an earlier frame"]
fn what_was_streamed_cannot_be_used_once_the_host_may_overwrite_it() {
    validated(|gpu| {
        let streamed = gpu.stream(&[1_u32])?;
        gpu.submit()?;
        gpu.read_buffer(streamed).map(drop)
    });
}

#[test]
fn a_pipeline_for_an_impossible_target_is_refused() {
    validated(|gpu| {
        let (vertex, fragment) = (shader("vertex"), shader("fragment"));
        for (color, depth, samples) in
            [(Format::Rgba8, None, 3), (Format::Depth32, None, 1), (Format::Rgba8, Some(Format::Rgba8), 1)]
        {
            let desc =
                PipelineDesc::new("flat", &vertex, &fragment, TargetFormat { color: Some(color), depth, samples });
            assert!(matches!(gpu.pipeline(&PipelineDesc { layouts: &[CORNERS], ..desc }), Err(Error::Unsupported(_))));
        }
        Ok(())
    });
}

#[test]
fn a_copy_large_enough_to_share_among_threads_arrives_whole() {
    validated(|gpu| {
        let numbers: Vec<u32> = (0..(5 << 20) + 3).collect();
        assert!(words(gpu, &gpu.buffer_with(&numbers)?)? == numbers);
        Ok(())
    });
}
