//! The WebAssembly half of the playground: both searches, the recording for the player, and the
//! readers and generators of maps. A cell crosses to JavaScript as `row * cols + col`.

mod board;
mod maps;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
