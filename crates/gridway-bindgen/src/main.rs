//! Writes the JavaScript glue of a WebAssembly module. The tool must have exactly the version of
//! the `wasm-bindgen` crate, which it does when both come from one lock file.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: gridway-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
