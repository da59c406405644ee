//! The source of each shader module, put together from its files.

const FRAME: &str = include_str!("frame.wgsl");

pub(super) fn scene() -> String {
    let lit = [
        include_str!("lighting.wgsl"),
        include_str!("sky.wgsl"),
        include_str!("material.wgsl"),
        include_str!("mesh.wgsl"),
    ];
    [FRAME, &lit.concat(), include_str!("quad.wgsl")].concat()
}

/// `samples` are those in each pixel of the depth that it reads.
pub(super) fn occlusion(samples: u32) -> String {
    let depth_map = if samples > 1 { "texture_depth_multisampled_2d" } else { "texture_depth_2d" };
    format!("{FRAME}{}alias DepthMap = {depth_map};", include_str!("occlusion.wgsl"))
}

pub(super) fn post() -> String {
    [FRAME, include_str!("post.wgsl")].concat()
}

#[cfg(test)]
mod tests {
    use naga::back::{hlsl, msl};
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    fn all() -> [String; 4] {
        [super::scene(), super::occlusion(1), super::occlusion(4), super::post()]
    }

    #[test]
    fn every_file_is_in_a_module() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/render/shaders")).unwrap();
        for path in folder.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("mod.rs")) {
            assert!(all().concat().contains(&std::fs::read_to_string(&path).unwrap()), "{path:?}");
        }
    }

    /// For the oldest compilers that wgpu uses: FXC, which every Windows has, and that of macOS 10.14.
    #[test]
    fn every_entry_point_translates_to_hlsl_and_msl() {
        for source in all() {
            let module = naga::front::wgsl::parse_str(&source).unwrap();
            let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
            let wanted: Vec<_> = module.entry_points.iter().map(|entry| &entry.name).collect();
            assert!(wanted.len() >= 3);

            let (mut text, pipeline) = (String::new(), hlsl::PipelineOptions::default());
            let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
            let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
            let names: Vec<_> = written.entry_point_names.into_iter().map(Result::unwrap).collect();
            assert!(names.len() == wanted.len() && names.iter().all(|name| text.contains(&format!(" {name}("))));

            let options = msl::Options { lang_version: (2, 1), ..Default::default() };
            let (text, written) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            let names: Vec<_> = written.entry_point_names.into_iter().map(Result::unwrap).collect();
            assert!(names.len() == wanted.len() && names.iter().all(|name| text.contains(&format!(" {name}("))));
        }
    }
}
