//! Errors, panics, arrays and strings, on their way across.

use std::borrow::Cow;
use std::cell::UnsafeCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use paddock_formats::Baked;

/// In bytes. The largest JSON of the demo has under a thousandth of it.
const LARGEST_JSON: usize = 64 << 20;
/// In bytes, with the final zero. A longer message is cut short.
const MESSAGE_ROOM: usize = 1024;

thread_local! {
    static MESSAGE: UnsafeCell<[u8; MESSAGE_ROOM]> = const { UnsafeCell::new([0; MESSAGE_ROOM]) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum PaddockResult {
    Ok,
    /// Nothing has changed.
    InvalidArgument,
    /// A fault in Paddock. Destroy the handle, and please report the message.
    InternalError,
}

/// A file's content. Leave both zero for none.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PaddockBytes {
    pub data: *const c_void,
    pub size: usize,
}

/// Why a call failed. What a step can meet is a `&'static str`, so that it allocates nothing even then.
pub(crate) type Fault = Cow<'static, str>;

/// The cause of this thread's last failure, in UTF-8. It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_last_error() -> *const c_char {
    MESSAGE.with(|message| message.get().cast_const().cast())
}

/// The library's version, such as "0.1.0". Use it with the header that came with it.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cold]
fn note(parts: [&str; 2]) {
    let [first, second] = parts.map(|part| &part[..part.floor_char_boundary(MESSAGE_ROOM - 1 - parts[0].len())]);
    let mut text = [0; MESSAGE_ROOM];
    // A cause may quote a file, in which a zero would end the message early.
    let bytes = first.bytes().chain(second.bytes()).map(|byte| if byte == 0 { b'?' } else { byte });
    text.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
    // SAFETY: only this thread has it, and no Rust reference to its content exists.
    MESSAGE.with(|message| unsafe { message.get().write(text) });
}

#[inline]
fn attempt<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, PaddockResult> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(cause)) => {
            note(["", &cause]);
            Err(PaddockResult::InvalidArgument)
        }
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            note(["internal error: ", cause.unwrap_or_default()]);
            Err(PaddockResult::InternalError)
        }
    }
}

/// The body of a function that returns a status.
#[inline]
pub(crate) fn status(work: impl FnOnce() -> Result<(), Fault>) -> PaddockResult {
    attempt(work).err().unwrap_or(PaddockResult::Ok)
}

/// The body of a function that returns a value, which is zero or NULL if it fails.
#[inline]
pub(crate) fn value<T: Default>(work: impl FnOnce() -> Result<T, Fault>) -> T {
    attempt(work).unwrap_or_default()
}

/// The body of a function that returns a new handle.
pub(crate) fn create<T>(work: impl FnOnce() -> Result<T, Fault>) -> Option<Box<T>> {
    attempt(work).ok().map(Box::new)
}

/// The argument, or the fault that it is NULL.
macro_rules! given {
    ($argument:ident) => {
        $argument.ok_or(concat!("`", stringify!($argument), "` is NULL"))?
    };
}
pub(crate) use given;

pub(crate) fn check(fault: Option<&'static str>) -> Result<(), Fault> {
    fault.map_or(Ok(()), |cause| Err(cause.into()))
}

/// SAFETY: unless it is NULL, `items` must point to `count` of them.
#[inline]
pub(crate) unsafe fn slice<'a, T>(items: *const T, count: usize) -> Result<&'a [T], Fault> {
    match (count, items.is_null()) {
        (0, _) => Ok(&[]),
        (_, true) => Err("an array is NULL, but its count is not zero".into()),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err("an array's count is too large, or is negative".into())
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(items, count) }),
    }
}

/// Writes what `out` has room for, and returns how many `items` there are.
///
/// SAFETY: unless it is NULL, `out` must have room for `capacity`.
#[inline]
pub(crate) unsafe fn fill<T>(out: *mut T, capacity: usize, items: impl Iterator<Item = T>) -> Result<usize, Fault> {
    // C may leave it uninitialised.
    let room = unsafe { slice(out.cast::<MaybeUninit<T>>(), capacity) }?.len();
    Ok(items.fold(0, |index, item| {
        if index < room {
            unsafe { out.add(index).write(item) };
        }
        index + 1
    }))
}

/// SAFETY: unless it is NULL, `name` must end in a zero.
pub(crate) unsafe fn text<'a>(name: *const c_char) -> Result<&'a str, Fault> {
    check(name.is_null().then_some("a name is NULL"))?;
    unsafe { CStr::from_ptr(name) }.to_str().map_err(|_| "a name is not UTF-8".into())
}

/// Names that C is given pointers to.
pub(crate) struct Names(Vec<CString>);

impl Names {
    pub(crate) fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Fault> {
        let names = names.into_iter().map(|name| CString::new(name.as_ref()));
        names.collect::<Result<_, _>>().map(Self).map_err(|_| "a name in the JSON holds a zero byte".into())
    }

    pub(crate) fn get(&self, index: usize) -> Result<*const c_char, Fault> {
        Ok(self.0.get(index).ok_or("the index is past the last name")?.as_ptr())
    }

    /// NULL if it has no such name.
    pub(crate) fn find(&self, name: &str) -> *const c_char {
        self.0.iter().find(|own| own.as_bytes() == name.as_bytes()).map_or(std::ptr::null(), |own| own.as_ptr())
    }
}

impl From<&[u8]> for PaddockBytes {
    fn from(bytes: &[u8]) -> Self {
        Self { data: bytes.as_ptr().cast(), size: bytes.len() }
    }
}

impl PaddockBytes {
    /// SAFETY: as for [`slice`]. The next two are the same.
    pub(crate) unsafe fn get<'a>(self) -> Result<&'a [u8], Fault> {
        unsafe { slice(self.data.cast(), self.size) }
    }

    pub(crate) unsafe fn json<'a>(self) -> Result<&'a [u8], Fault> {
        check((self.size > LARGEST_JSON).then_some("the JSON is over the limit of 64 MB"))?;
        unsafe { self.get() }
    }

    pub(crate) unsafe fn load<T: Baked>(self) -> Result<T, Fault> {
        T::from_bytes(unsafe { self.json() }?).map_err(explained)
    }
}

pub(crate) fn explained(error: impl ToString) -> Fault {
    error.to_string().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> String {
        unsafe { CStr::from_ptr(paddock_last_error()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_an_error_and_a_long_message_is_cut_between_letters() {
        assert_eq!(status(|| panic!("step {}", MESSAGE_ROOM)), PaddockResult::InternalError);
        assert_eq!(last_error(), "internal error: step 1024");
        assert_eq!(status(|| Err("é".repeat(600).into())), PaddockResult::InvalidArgument);
        assert_eq!(last_error(), "é".repeat(511));
        status(|| Err("`a\0` is no formula".into()));
        assert_eq!(last_error(), "`a?` is no formula");
    }
}
