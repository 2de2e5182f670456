//! Numbers and text for outputs of millions of lines, several times faster than `write!`.

/// Appends a whole number in decimal.
pub fn push_integer(text: &mut Vec<u8>, number: usize) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the shortest decimal that reads back as the same number, such as `7.0` or `inf`.
pub fn push_number(text: &mut Vec<u8>, number: f64) {
    text.extend_from_slice(zmij::Buffer::new().format(number).as_bytes());
}

/// Appends a user's text as a CSV field that a spreadsheet shows and never runs.
///
/// Text that would start a formula gets an apostrophe before it. A number keeps its sign.
///
/// ```
/// let mut line = Vec::new();
/// gridway_io::write::push_csv_text(&mut line, "=SUM(1,2)");
/// assert_eq!(line, b"\"'=SUM(1,2)\"");
/// ```
pub fn push_csv_text(text: &mut Vec<u8>, field: &str) {
    let is_number = field.replacen(',', ".", 1).parse().is_ok_and(f64::is_finite);
    let starts_formula = field.starts_with(['\t', '\r'])
        || field.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if starts_formula && !is_number { "'" } else { "" };
    // Some spreadsheets split at semicolons or tabs, where a new field could then begin.
    if field.contains([',', ';', '\t', '"', '\r', '\n']) {
        text.extend(format!("\"{guard}{}\"", field.replace('"', "\"\"")).bytes());
    } else {
        text.extend(guard.bytes().chain(field.bytes()));
    }
}

/// Appends a user's text as a JSON string.
pub fn push_json_text(text: &mut Vec<u8>, string: &str) {
    serde_json::to_writer(text, string).expect("writing to memory cannot fail");
}
