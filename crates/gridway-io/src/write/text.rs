//! Numbers as text, several times faster than `write!`, for outputs of millions of lines.

/// Appends a whole number in decimal.
pub fn push_integer(text: &mut Vec<u8>, number: usize) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the shortest decimal that reads back as the same number, such as `7.0` or `inf`.
pub fn push_number(text: &mut Vec<u8>, number: f64) {
    text.extend_from_slice(zmij::Buffer::new().format(number).as_bytes());
}
