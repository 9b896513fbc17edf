//! The calls of ALSA that play samples. The library is loaded at run time, so building needs no
//! headers and playing needs no library.
#![expect(unsafe_code, reason = "ALSA is a C library")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::OnceLock;

use libloading::Library;

use crate::engine::SAMPLE_RATE;

/// The samples that are mixed and written at a time. Waking up costs far more than mixing, so this
/// is as long as the latency allows: the device holds two periods, which is 48 ms.
pub const PERIOD_SAMPLES: usize = SAMPLE_RATE as usize * 24 / 1000;
/// In milliseconds.
const LONGEST_WAIT: c_int = 1000;

// From alsa/pcm.h.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type Params = *mut c_void;
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

struct Alsa {
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> *mut c_void,
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    new_params: unsafe extern "C" fn(*mut Params) -> c_int,
    allow_any: unsafe extern "C" fn(Pcm, Params) -> c_int,
    set_access: unsafe extern "C" fn(Pcm, Params, c_int) -> c_int,
    set_format: unsafe extern "C" fn(Pcm, Params, c_int) -> c_int,
    set_channels: unsafe extern "C" fn(Pcm, Params, c_uint) -> c_int,
    set_rate: unsafe extern "C" fn(Pcm, Params, c_uint, c_int) -> c_int,
    set_period: unsafe extern "C" fn(Pcm, Params, *mut c_ulong, *mut c_int) -> c_int,
    set_buffer: unsafe extern "C" fn(Pcm, Params, *mut c_ulong) -> c_int,
    apply_params: unsafe extern "C" fn(Pcm, Params) -> c_int,
    free_params: unsafe extern "C" fn(Params),
    wait: unsafe extern "C" fn(Pcm, c_int) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    /// Keeps the functions in memory.
    _library: Library,
}

impl Alsa {
    fn load() -> Result<Alsa, libloading::Error> {
        // SAFETY: loading ALSA has no precondition, and each field has the type that its headers
        // declare for the name. The library is stored beside its functions.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Alsa {
                set_error_handler: *library.get(b"snd_lib_error_set_local")?,
                open: *library.get(b"snd_pcm_open")?,
                new_params: *library.get(b"snd_pcm_hw_params_malloc")?,
                allow_any: *library.get(b"snd_pcm_hw_params_any")?,
                set_access: *library.get(b"snd_pcm_hw_params_set_access")?,
                set_format: *library.get(b"snd_pcm_hw_params_set_format")?,
                set_channels: *library.get(b"snd_pcm_hw_params_set_channels")?,
                set_rate: *library.get(b"snd_pcm_hw_params_set_rate")?,
                set_period: *library.get(b"snd_pcm_hw_params_set_period_size_near")?,
                set_buffer: *library.get(b"snd_pcm_hw_params_set_buffer_size_near")?,
                apply_params: *library.get(b"snd_pcm_hw_params")?,
                free_params: *library.get(b"snd_pcm_hw_params_free")?,
                wait: *library.get(b"snd_pcm_wait")?,
                write: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                close: *library.get(b"snd_pcm_close")?,
                _library: library,
            })
        }
    }
}

/// Left to itself, ALSA prints a dozen lines on a machine with no sound card.
extern "C" fn ignore_error(
    _file: *const c_char,
    _line: c_int,
    _function: *const c_char,
    _error: c_int,
    _format: *const c_char,
    _arguments: *mut c_void,
) {
}

/// The default device, open for the mixer's samples.
pub struct Device {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Device {
    /// Opens it, if there is one.
    pub fn open() -> Option<Device> {
        static ALSA: OnceLock<Option<Alsa>> = OnceLock::new();
        let alsa = ALSA.get_or_init(|| Alsa::load().ok()).as_ref()?;
        let mut pcm = std::ptr::null_mut();
        // SAFETY: the handler reads nothing, and the name ends in a zero.
        let status = unsafe {
            (alsa.set_error_handler)(ignore_error);
            (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0)
        };
        let device = (status >= 0).then(|| Device { alsa, pcm });
        device.filter(Device::configure)
    }

    /// `snd_pcm_set_params` would do this in one call, but with four periods: twice the wake-ups.
    fn configure(&self) -> bool {
        let (Device { alsa, pcm }, mut params) = (self, std::ptr::null_mut());
        let (mut period, mut buffer) = (PERIOD_SAMPLES as c_ulong, 2 * PERIOD_SAMPLES as c_ulong);
        // SAFETY: `pcm` is open, and `params` is used only between being made and being freed.
        unsafe {
            if (alsa.new_params)(&mut params) < 0 {
                return false;
            }
            let accepted = (alsa.allow_any)(*pcm, params) >= 0
                && (alsa.set_access)(*pcm, params, ACCESS_RW_INTERLEAVED) >= 0
                && (alsa.set_format)(*pcm, params, FORMAT_S16) >= 0
                && (alsa.set_channels)(*pcm, params, 1) >= 0
                && (alsa.set_rate)(*pcm, params, SAMPLE_RATE, 0) >= 0
                && (alsa.set_period)(*pcm, params, &mut period, &mut 0) >= 0
                && (alsa.set_buffer)(*pcm, params, &mut buffer) >= 0
                && (alsa.apply_params)(*pcm, params) >= 0;
            (alsa.free_params)(params);
            accepted
        }
    }

    /// Queues the samples, then waits for room, so that the next are mixed as late as they can be.
    /// Returns whether the device is still there.
    pub fn write(&mut self, samples: &[i16]) -> bool {
        // SAFETY: `pcm` is open, and was told that a frame is one `i16`.
        unsafe {
            let written = (self.alsa.write)(self.pcm, samples.as_ptr(), samples.len() as c_ulong);
            let status = match written {
                ..0 => written as c_int,
                _ => (self.alsa.wait)(self.pcm, LONGEST_WAIT),
            };
            // Running dry or a suspend leaves a gap, but the device can go on.
            status >= 0 || (self.alsa.recover)(self.pcm, status, 1) >= 0
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is never used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
