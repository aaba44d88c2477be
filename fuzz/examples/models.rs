//! `Models.txt`.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ridgeline_document::decode_text;
use ridgeline_fuzz::{check_assistance, check_compiled, code_blocks, sow};
use ridgeline_script::{Language, NoStamps, compile};

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let text = decode_text(bytes);
    check_assistance(&text, Language::Models);
    check_compiled(&text, compile(&text, Language::Models, &NoStamps));
});

fn seeds() -> Vec<Vec<u8>> {
    let example = include_str!("../../assets/examples/village.txt");
    let whole = code_blocks(include_str!("../../docs/models.md")).chain([example]);
    whole.flat_map(|text| text.lines().chain([text])).map(Vec::from).collect()
}
