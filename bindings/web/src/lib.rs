//! The core and the simulation, for the JavaScript in `../js`, which is the package's API. It only converts.
//!
//! A call is JSON, with any bytes after it. The reply is JSON too, in which `{"floats": [start, end]}` stands for a part
//! of an array beside it. So the module imports nothing, and runs in an audio worklet as it does in a page.

mod acoustics;
mod objects;
mod reply;
mod sound;
mod vehicle;
mod world;

use std::cell::RefCell;

use objects::Objects;
use reply::Floats;

#[derive(Default)]
struct Module {
    request: Vec<u8>,
    reply: Vec<u8>,
    floats: Floats,
    objects: Objects,
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

/// Makes room for a request of `size` bytes, and says where to write it.
#[unsafe(no_mangle)]
pub extern "C" fn request(size: usize) -> *mut u8 {
    MODULE.with_borrow_mut(|module| {
        // A large file's room is given back.
        module.request = vec![0; size];
        module.request.as_mut_ptr()
    })
}

/// Answers the request, whose first `json_size` bytes are JSON. Returns the size of the reply, which is `{"value": ...}`
/// or `{"error": "..."}`.
#[unsafe(no_mangle)]
pub extern "C" fn call(json_size: usize) -> usize {
    MODULE.with_borrow_mut(|Module { request, reply, floats, objects }| {
        floats.0.clear();
        let (json, bytes) = request.split_at(json_size.min(request.len()));
        let answer =
            serde_json::from_slice(json).map_err(Into::into).and_then(|call| objects.answer(call, bytes, floats));
        *reply = match answer {
            Ok(value) => format!("{{\"value\":{value}}}").into_bytes(),
            Err(error) => serde_json::json!({ "error": error.to_string() }).to_string().into_bytes(),
        };
        reply.len()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    MODULE.with_borrow(|module| module.reply.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn floats() -> *const f32 {
    MODULE.with_borrow(|module| module.floats.0.as_ptr())
}

/// Renders a voice in mono, or a mixer as left and right in turn, and says where the samples are. It allocates only for
/// more frames than ever before.
#[unsafe(no_mangle)]
pub extern "C" fn render(id: u32, frames: usize) -> *const f32 {
    MODULE.with_borrow_mut(|Module { floats, objects, .. }| {
        objects.render(id, frames, &mut floats.0);
        floats.0.as_ptr()
    })
}
