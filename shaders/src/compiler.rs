//! WGSL to SPIR-V: includes, naga, and the specialization constant.

use std::{env, error::Error, fmt, fmt::Write, fs, io, path::Path};

use naga::{
    back::spv,
    compact::{KeepUnused, compact},
    proc::{BoundsCheckPolicies, BoundsCheckPolicy},
    valid::{Capabilities, ValidationFlags, Validator},
};

/// naga emits no specialization constants, so `variant()` returns this number and its declaration is patched.
const VARIANT_MARK: u32 = 0x5EC0_A17A;
/// The slot that the renderer fills with a game's own vertex data.
const VERTEX_DATA: u32 = 23;

/// One compiled function of a shader.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    /// The function's name.
    pub name: String,
    /// It and what it uses.
    pub spirv: Vec<u32>,
}

/// What is wrong with a shader, with its file and line.
#[derive(Clone, Debug)]
pub struct CompileError(String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for CompileError {}

/// A shader with its includes in place.
#[derive(Default)]
struct Expanded<'a> {
    text: String,
    /// The file and line number that each line of `text` came from.
    origins: Vec<(&'a str, usize)>,
    included: Vec<&'a str>,
}

impl<'a> Expanded<'a> {
    fn add(&mut self, name: &'a str, source: &'a str, library: &[(&'a str, &'a str)]) -> Result<(), CompileError> {
        for (number, line) in (1..).zip(source.trim_start_matches('\u{feff}').lines()) {
            let Some(wanted) = line.trim_start().strip_prefix("#include") else {
                self.text.extend([line, "\n"]);
                self.origins.push((name, number));
                continue;
            };
            let wanted = wanted.split("//").next().unwrap_or(wanted).trim().trim_matches(['"', ';']);
            let Some(&(found, source)) = library.iter().find(|(name, _)| *name == wanted.trim_end_matches(".wgsl"))
            else {
                let names: Vec<_> = library.iter().map(|(name, _)| *name).collect();
                return Err(CompileError(format!("{name}.wgsl:{number}: no {wanted:?} among {}", names.join(", "))));
            };
            if !self.included.contains(&found) {
                self.included.push(found);
                self.add(found, source, library)?;
            }
        }
        Ok(())
    }

    fn error<'l>(&self, message: &str, labels: impl Iterator<Item = (naga::Span, &'l str)>) -> CompileError {
        let mut text = message.to_owned();
        for (span, label) in labels.filter(|(span, _)| span.is_defined()) {
            let index = span.location(&self.text).line_number as usize - 1;
            if let (Some((file, number)), Some(line)) = (self.origins.get(index), self.text.lines().nth(index)) {
                text += &format!("\n  {file}.wgsl:{number}: {}  <- {label}", line.trim());
            }
        }
        CompileError(text)
    }

    /// Refuses a binding that the pass of a material or an effect would leave empty.
    fn check_bindings(&self, module: &naga::Module, library: &[(&'a str, &'a str)]) -> Result<(), CompileError> {
        let mut filled = Self::default();
        for (kind, include) in [("material", "#include material"), ("effect", "#include effect")] {
            if self.included.contains(&kind) {
                filled.add("", include, library)?;
            }
        }
        for (handle, variable) in module.global_variables.iter().filter(|_| !filled.included.is_empty()) {
            let Some(at) = variable.binding else { continue };
            let span = module.global_variables.get_span(handle);
            let (file, _) = self.origins[span.location(&self.text).line_number as usize - 1];
            let is_vertex_data = filled.included.contains(&"material")
                && (at.group, at.binding) == (0, VERTEX_DATA)
                && variable.space == naga::AddressSpace::Storage { access: naga::StorageAccess::LOAD };
            if !is_vertex_data && !filled.included.contains(&file) {
                let advice = format!("only a material has a binding of its own, `var<storage>` at {VERTEX_DATA}");
                return Err(self.error(&advice, [(span, "nothing fills this")].into_iter()));
            }
        }
        Ok(())
    }
}

pub(crate) fn compile(name: &str, source: &str, library: &[(&str, &str)]) -> Result<Vec<EntryPoint>, CompileError> {
    let mut expanded = Expanded::default();
    expanded.add(name.trim_end_matches(".wgsl"), source, library)?;
    expanded.text += &format!("fn variant() -> u32 {{ return {VARIANT_MARK}u; }}");

    let module = naga::front::wgsl::parse_str(&expanded.text)
        .map_err(|error| expanded.error(error.message(), error.labels()))?;
    let capabilities = Capabilities::default() | Capabilities::IMMEDIATES;
    let validate = |module: &naga::Module| {
        Validator::new(ValidationFlags::all(), capabilities).validate(module).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            expanded.error(&message, error.spans().map(|(span, label)| (*span, label.as_str())))
        })
    };
    validate(&module)?;

    let compile_entry = |entry: &naga::EntryPoint| {
        // On its own, an entry point asks only for the slots that it uses.
        let mut alone = naga::Module { entry_points: vec![entry.clone()], ..module.clone() };
        compact(&mut alone, KeepUnused::No);
        expanded.check_bindings(&alone, library)?;
        let spirv = spv::write_vec(&alone, &validate(&alone)?, &options(&alone), None)
            .map_err(|error| CompileError(format!("{name}: {error}")))?;
        Ok(EntryPoint { name: entry.name.clone(), spirv: specialize(spirv) })
    };
    module.entry_points.iter().map(compile_entry).collect()
}

fn options(module: &naga::Module) -> spv::Options<'static> {
    let bindings = module.global_variables.iter().filter_map(|(_, variable)| variable.binding);
    let place = |at: naga::ResourceBinding| spv::BindingInfo {
        descriptor_set: at.group,
        binding: at.binding,
        binding_array_size: None,
        external_texture: false,
    };
    spv::Options {
        lang_version: (1, 3),
        // Without `ADJUST_COORDINATE_SPACE`: the projection has flipped Y already.
        flags: spv::WriterFlags::CLAMP_FRAG_DEPTH,
        fake_missing_bindings: false,
        binding_map: bindings.map(|at| (at, place(at))).collect(),
        // The device's robust access covers buffers and images.
        bounds_check_policies: BoundsCheckPolicies { index: BoundsCheckPolicy::Restrict, ..Default::default() },
        force_loop_bounding: false,
        ..Default::default()
    }
}

/// Turns the constant that holds [`VARIANT_MARK`] into specialization constant 0.
fn specialize(mut spirv: Vec<u32>) -> Vec<u32> {
    const HEADER_WORDS: usize = 5;
    const FOUR_WORDS: u32 = 4 << 16;
    const CONSTANT: u32 = FOUR_WORDS | 43;
    const SPEC_CONSTANT: u32 = FOUR_WORDS | 50;
    const DECORATE: u32 = FOUR_WORDS | 71;
    const SPEC_ID: u32 = 1;
    const TYPE_OPCODES: std::ops::RangeInclusive<u32> = 19..=39;

    let mut starts = std::iter::successors(Some(HEADER_WORDS), |at| {
        Some(at + (spirv[*at] >> 16) as usize).filter(|next| *next < spirv.len())
    });
    // Decorations end where types begin, and constants follow.
    let first_type = starts.find(|at| TYPE_OPCODES.contains(&(spirv[*at] & 0xffff)));
    let mark = starts.find(|at| spirv[*at] == CONSTANT && spirv[at + 3] == VARIANT_MARK);
    if let (Some(first_type), Some(mark)) = (first_type, mark) {
        (spirv[mark], spirv[mark + 3]) = (SPEC_CONSTANT, 0);
        let id = spirv[mark + 2];
        spirv.splice(first_type..first_type, [DECORATE, id, SPEC_ID, 0]);
    }
    spirv
}

/// The name and text of each `.wgsl` file, in order of name.
pub(crate) fn read_folder(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(stem) =
            path.file_stem().filter(|_| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wgsl")))
        {
            files.push((stem.to_string_lossy().into_owned(), fs::read_to_string(&path)?));
        }
    }
    files.sort();
    Ok(files)
}

/// Writes `shaders.rs` into the build's output folder, or tells Cargo why not. It lists its files as `list_type`.
pub(crate) fn build_folder(folder: &Path, library: &[(&str, &str)], list_type: Option<&str>) {
    println!("cargo::rerun-if-changed={}", folder.display());
    if let Err(error) = write_modules(folder, library, list_type) {
        format!("{}: {error}", folder.display()).lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn write_modules(folder: &Path, library: &[(&str, &str)], list_type: Option<&str>) -> Result<(), Box<dyn Error>> {
    let files = read_folder(folder)?;
    let own = files.iter().map(|(name, source)| (name.as_str(), source.as_str()));
    let library: Vec<_> = library.iter().copied().chain(own).collect();
    let (mut rust, mut list) = (String::new(), String::new());
    for (file, source) in &files {
        let module = file.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
        writeln!(rust, "#[doc = {:?}]\npub mod r#{module} {{", format!("The entry points of `{file}.wgsl`."))?;
        let mut entry_points = String::new();
        for EntryPoint { name, spirv } in compile(file, source, &library)? {
            writeln!(rust, "/// `{name}` in SPIR-V.\npub static {}: &[u32] = &{spirv:?};", name.to_uppercase())?;
            write!(entry_points, "({name:?}, r#{module}::{}),", name.to_uppercase())?;
        }
        writeln!(rust, "}}")?;
        if let Some(list_type) = list_type {
            let path = std::path::absolute(folder.join(format!("{file}.wgsl")))?.display().to_string();
            let fields = format!("name: {file:?}, path: {path:?}, entry_points: &[{entry_points}]");
            writeln!(list, "#[cfg(debug_assertions)] {list_type} {{ {fields} }},")?;
        }
    }
    if let Some(list_type) = list_type {
        writeln!(rust, "/// For hot reload.\n#[allow(dead_code)]\npub static FILES: &[{list_type}] = &[{list}];")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shaders.rs"), rust)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIBRARY: &[(&str, &str)] =
        &[("half", "fn half() -> f32 {\n    return 0.5;\n}"), ("broken", "\nconst A = nothing;")];

    fn failure(source: &str) -> String {
        compile("game", source, LIBRARY).unwrap_err().to_string()
    }

    #[test]
    fn a_file_as_an_editor_saves_it_compiles_as_the_clean_one() {
        let clean = "#include \"half\"\n@fragment fn paint() -> @location(0) f32 { return half(); }";
        let saved = format!("\u{feff}  #include \"half.wgsl\"; // again\n{clean}").replace('\n', "\r\n");
        let [clean, saved] = [clean, &saved].map(|source| compile("game", source, LIBRARY).unwrap().remove(0).spirv);
        assert_eq!(clean, saved);
    }

    #[test]
    fn a_binding_that_nothing_fills_is_refused_with_its_line() {
        let library = [("material", "@group(0) @binding(0) var<uniform> base: f32;"), ("effect", "const base = 1.0;")];
        let check = |kind: &str, declaration: &str| {
            let paint = "@fragment fn paint() -> @location(0) f32 { return base + own; }";
            compile("game", &format!("#include \"{kind}\"\n@group(0) {declaration} own: f32;\n{paint}"), &library)
        };
        check("material", "@binding(23) var<storage>").unwrap();
        for (kind, declaration) in [
            ("material", "@binding(24) var<storage>"),
            ("material", "@binding(23) var<uniform>"),
            ("effect", "@binding(23) var<storage>"),
        ] {
            let message = check(kind, declaration).unwrap_err().to_string();
            assert!(message.contains("game.wgsl:2:") && message.contains("nothing fills this"), "{message}");
        }
    }

    #[test]
    fn errors_name_the_file_and_line_that_hold_the_fault() {
        assert!(failure("#include \"half\"\n\nconst B = oops;").contains("game.wgsl:3: const B = oops;"));
        assert!(failure("#include \"broken\"").contains("broken.wgsl:2:"));
        assert_eq!(failure("\n#include \"halve\""), "game.wgsl:2: no \"halve\" among half, broken");
    }
}
