//! TDL, as text and as XML. Both forms of a script describe the same world.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ridgeline_document::decode_text;
use ridgeline_fuzz::{check_assistance, check_compiled, code_blocks, sow};
use ridgeline_script::{Language, NoStamps, compile, compile_xml, to_xml};

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let text = decode_text(bytes);
    if text.starts_with('<') {
        check_compiled(&text, compile_xml(&text, &NoStamps).1);
        return;
    }
    check_assistance(&text, Language::Tdl);
    let world = check_compiled(&text, compile(&text, Language::Tdl, &NoStamps));
    if world.is_some() && Language::of(&text) == Some(Language::Tdl) {
        assert!(compile_xml(&to_xml(&text), &NoStamps).1.world.as_ref() == world.as_deref());
    }
});

fn seeds() -> Vec<Vec<u8>> {
    let example = include_str!("../../assets/examples/bay.tdl");
    let alone =
        example.split("entity:").skip(1).map(|entity| format!("$screen_size:600,600\nentity:{entity}"));
    let whole = code_blocks(include_str!("../../docs/tdl.md")).chain([example]).map(String::from);
    alone.chain(whole).flat_map(|text| [to_xml(&text), text]).map(String::into_bytes).collect()
}
