//! libyaml's events, as safe values.
//!
//! Go's parser is a port of libyaml too, and real manifests lean on what both forgive, such as a quoted text that
//! goes on at any indentation. Parsers of YAML 1.2 refuse that.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::mem::MaybeUninit;

use unsafe_libyaml_norway as unsafe_sys;

use crate::Error;

pub enum Event {
    DocumentStart,
    Alias(String),
    Scalar { text: String, is_plain: bool, anchor: Option<String>, tag: Option<String> },
    SequenceStart { anchor: Option<String> },
    SequenceEnd,
    MappingStart { anchor: Option<String> },
    MappingEnd,
    StreamEnd,
    Other,
}

pub struct Events<'t> {
    /// It points to itself, so it must not move.
    parser: *mut unsafe_sys::yaml_parser_t,
    text: &'t str,
}

impl<'t> Events<'t> {
    pub fn new(text: &'t str) -> Self {
        let parser = Box::into_raw(Box::<unsafe_sys::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: the parser is allocated and initialised before use, and `text` outlives it. Initialising fails only
        // without memory, which aborts.
        unsafe {
            let _ = unsafe_sys::yaml_parser_initialize(parser);
            unsafe_sys::yaml_parser_set_encoding(parser, unsafe_sys::YAML_UTF8_ENCODING);
            unsafe_sys::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        }
        Self { parser, text }
    }

    /// The next event, and its line.
    pub fn next(&mut self) -> Result<(Event, u32), Error> {
        let mut event = MaybeUninit::<unsafe_sys::yaml_event_t>::uninit();
        // SAFETY: the parser is live. On success it has filled the event, which is copied and then deleted once.
        unsafe {
            if unsafe_sys::yaml_parser_parse(self.parser, event.as_mut_ptr()).fail {
                return Err(self.error());
            }
            let event = event.assume_init_mut();
            let copied = (copy(event), event.start_mark.line as u32 + 1);
            unsafe_sys::yaml_event_delete(event);
            Ok(copied)
        }
    }

    fn error(&self) -> Error {
        // SAFETY: the parser is live, and its problem is null or a constant C string.
        let (parser, problem) = unsafe { (&*self.parser, owned((&*self.parser).problem.cast())) };
        let line = match self.text.as_bytes().get(..parser.problem_offset as usize) {
            Some(before) if parser.error == unsafe_sys::YAML_READER_ERROR => {
                before.iter().filter(|&&byte| byte == b'\n').count() as u32
            }
            _ => parser.problem_mark.line as u32,
        };
        // SAFETY: as for the problem.
        let context = unsafe { owned(parser.context.cast()) }.map(|doing| (doing, parser.context_mark.line as u32 + 1));
        Error { line: line + 1, problem: problem.unwrap_or_default(), context }
    }
}

impl Drop for Events<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` made it from a box, and nothing uses it after this.
        unsafe {
            unsafe_sys::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser));
        }
    }
}

/// # Safety
/// `text` must be null or a C string.
unsafe fn owned(text: *const u8) -> Option<String> {
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into())
}

/// # Safety
/// `event` must be as the parser filled it, so that its type says which part of its data is valid.
unsafe fn copy(event: &unsafe_sys::yaml_event_t) -> Event {
    unsafe {
        match event.type_ {
            unsafe_sys::YAML_DOCUMENT_START_EVENT => Event::DocumentStart,
            unsafe_sys::YAML_ALIAS_EVENT => Event::Alias(owned(event.data.alias.anchor).unwrap_or_default()),
            unsafe_sys::YAML_SCALAR_EVENT => {
                let scalar = event.data.scalar;
                let text =
                    String::from_utf8_lossy(std::slice::from_raw_parts(scalar.value, scalar.length as usize)).into();
                let is_plain = scalar.style == unsafe_sys::YAML_PLAIN_SCALAR_STYLE;
                Event::Scalar { text, is_plain, anchor: owned(scalar.anchor), tag: owned(scalar.tag) }
            }
            unsafe_sys::YAML_SEQUENCE_START_EVENT => {
                Event::SequenceStart { anchor: owned(event.data.sequence_start.anchor) }
            }
            unsafe_sys::YAML_SEQUENCE_END_EVENT => Event::SequenceEnd,
            unsafe_sys::YAML_MAPPING_START_EVENT => {
                Event::MappingStart { anchor: owned(event.data.mapping_start.anchor) }
            }
            unsafe_sys::YAML_MAPPING_END_EVENT => Event::MappingEnd,
            unsafe_sys::YAML_STREAM_END_EVENT | unsafe_sys::YAML_NO_EVENT => Event::StreamEnd,
            _ => Event::Other,
        }
    }
}
