//! Text that an operator pastes into a shell line.

use crate::commands::{Command, Word};
use crate::expansion::Value;
use crate::model::{Container, Field};
use crate::reader::Reader;
use crate::shape::Merge;

/// A line whose words split into this many more counts as a script.
const MAX_PIECES: usize = 1_000;

/// Whether it could start another command. Quotes don't count, since they can be closed in other text of the line.
pub(crate) fn has_syntax(text: &str) -> bool {
    text.contains([';', '&', '|', '`', '<', '>', '(', '\n']) || text.contains("${")
}

/// The same, for text that stands between double quotes which it can't close.
pub(crate) fn has_syntax_in_quotes(text: &str) -> bool {
    text.contains('`') || text.contains("$(") || text.contains("${")
}

impl<'a> Reader<'a> {
    /// It is a script that runs under any of the resource's images.
    pub(crate) fn add_shell_text(&mut self, script: Field<'a>) {
        let outside = self.here;
        self.here.merge = Some(Merge::Defaults);
        self.open_container(script.at);
        self.in_container(|container| container.scripts.push(script));
        self.here = outside;
    }
}

/// The words are joined with spaces, and a shell runs the line.
pub(crate) fn join<'a>(_: &Container<'a>, command: &mut Command<'a>) {
    let mut pieces_left = MAX_PIECES;
    let mut split_all = |words: &[Word<'a>]| {
        let mut pieces = Vec::new();
        words.iter().try_for_each(|word| split(word.written, &mut pieces_left, &mut pieces))?;
        Ok(pieces)
    };
    match split_all(&command.command).and_then(|program| Ok((program, split_all(&command.args)?))) {
        Ok(words) => {
            (command.command, command.args) = words;
            command.take_program_from_args();
        }
        Err(script) => command.scripts.push(script),
    }
}

/// Adds the words that a shell makes of one. The error is the word, if it is more than words to a shell.
fn split<'a>(written: Field<'a>, pieces_left: &mut usize, pieces: &mut Vec<Word<'a>>) -> Result<(), Field<'a>> {
    if has_syntax(written.text) {
        return Err(written);
    }
    let mut lexer = shlex::Shlex::new(written.text);
    let own: Vec<String> = lexer.by_ref().take(*pieces_left + 2).collect();
    *pieces_left = pieces_left.checked_sub(own.len().saturating_sub(1)).filter(|_| !lexer.had_error).ok_or(written)?;
    // A shell fills in variables, and makes several words of `{a,b}`.
    if written.text.contains('$') || has_open_brace(written.text) {
        pieces.push(Word { written, value: Value::Unknown });
    } else {
        pieces.extend(own.into_iter().map(|piece| Word { written, value: Value::Known(piece.into()) }));
    }
    Ok(())
}

/// Whether a `{` stands outside quotes.
fn has_open_brace(text: &str) -> bool {
    let (mut quote, mut bytes) = (None, text.bytes());
    while let Some(byte) = bytes.next() {
        match (quote, byte) {
            (None, b'{') => return true,
            (None, b'\'' | b'"') => quote = Some(byte),
            (None | Some(b'"'), b'\\') => drop(bytes.next()),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    false
}
