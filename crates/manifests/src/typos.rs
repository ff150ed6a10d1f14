//! Words a YAML error for whoever typed it. The parser stops where it can't go on, which is often far past the cause.

use deputy_yaml::{Error, Limits};

const OPEN_QUOTE: &str = "the quote that opens here is never closed";
const NO_COLON: &str = "this line has no colon after its key, or no space after the colon";

/// The line of the cause in `text`, and the cause.
pub fn explain(error: Error, text: &str, limits: Limits) -> (u32, String) {
    let lines: Vec<_> = text.lines().collect();
    let line_at = |number: u32| lines.get((number as usize).wrapping_sub(1)).copied().unwrap_or_default();
    let (doing, began) = error.context.as_ref().map_or(("", 0), |(doing, line)| (doing.as_str(), *line));
    let (here, problem) = (line_at(error.line), error.problem.as_str());
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '-']).len();
    let indent = indent_of(here);
    let above = (1..error.line)
        .rev()
        .find(|&number| !line_at(number).trim().is_empty() && !line_at(number).trim().starts_with('#'));

    let (line, cause) = if let Some(line) = open_quote(&lines, error.line, limits) {
        (line, OPEN_QUOTE)
    } else if doing.contains("quoted scalar") && problem.contains("unexpected") {
        (began, OPEN_QUOTE)
    } else if here[..indent].contains('\t') {
        (error.line, "a tab indents this line, and YAML takes only spaces")
    } else if doing.contains("flow sequence") {
        (began, "the [ that opens here is never closed, or a comma is missing after an item")
    } else if doing.contains("flow mapping") {
        (began, "the { that opens here is never closed, or a comma is missing after a value")
    } else if doing.contains("flow node") {
        let opening = (1..=error.line).rev().find(|&number| line_at(number).contains(['[', '{']));
        (opening.unwrap_or(error.line), "the bracket that opens here is never closed, or a value is missing in it")
    } else if problem.contains("could not find expected ':'") {
        (began, NO_COLON)
    } else if problem.contains("mapping values are not allowed") {
        match above.filter(|&number| !line_at(number).contains(": ") && !line_at(number).trim_end().ends_with(':')) {
            Some(line) => (line, NO_COLON),
            None if above.is_none_or(|number| {
                indent_of(line_at(number)) >= indent || line_at(number).trim_end().ends_with(':')
            }) =>
            {
                (error.line, "a value that has \": \" in it needs quotes")
            }
            None => (error.line, "this line is indented further than the one above, which has a value already"),
        }
    } else if problem.contains("expected key") || problem.contains("expected '-'") {
        (error.line, "this line's indent fits none of the lines above, or text follows a closing quote or bracket")
    } else {
        (error.line, problem)
    };
    (line, cause.into())
}

/// The next quote in the file closes an open one, and the error comes after that. Closing it by trial tells.
fn open_quote(lines: &[&str], error_line: u32, limits: Limits) -> Option<u32> {
    let opened = |line: &str| {
        let starts = [": ", "- ", "[", ", "]
            .into_iter()
            .flat_map(|before| line.match_indices(before).map(move |(at, _)| at + before.len()));
        let mut quotes = starts.filter_map(|at| line[at..].chars().next()).filter(|first| ['"', '\''].contains(first));
        quotes.find(|&quote| line.matches(quote).count() % 2 == 1)
    };
    let (position, quote) = lines
        .iter()
        .take(error_line as usize)
        .enumerate()
        .rev()
        .find_map(|(position, line)| Some((position, opened(line)?)))?;
    let line = lines[position];
    let end = line.trim_end_matches([']', '}', ' ']).len();
    let closed = format!("{}{quote}{}", &line[..end], &line[end..]);
    let repaired = [&lines[..position], &[closed.as_str()], &lines[position + 1..]].concat().join("\n");
    let next_error = deputy_yaml::documents(&repaired, limits).find_map(Result::err);
    next_error.is_none_or(|error| error.line > error_line).then_some(position as u32 + 1)
}
