//! Quick readers for the plain lines that make up large tables.
//!
//! Each gives up on anything unusual. The general reader in [`fields`](super::fields), which alone
//! reports errors, then reads that line again.

/// Appends the values of a line of single digits, none above `largest`, one `separator` apart.
/// Any other line appends nothing, and gives false.
pub(super) fn push_digits(line: &[u8], separator: u8, largest: u8, values: &mut Vec<u8>) -> bool {
    let (pairs, last) = line.trim_ascii_end().as_chunks::<2>();
    // As one word, a digit and its separator are checked by one subtraction and one comparison.
    let value = |pair: [u8; 2]| {
        u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes([b'0', separator]))
    };
    let is_digit = |pair: [u8; 2]| value(pair) <= u16::from(largest);
    let last = last.first().map(|&digit| [digit, separator]);
    let plain = pairs.first().is_none_or(|&pair| is_digit(pair))
        && last.is_none_or(is_digit)
        && pairs.iter().fold(0, |failed, &pair| failed | u16::from(!is_digit(pair))) == 0;
    if plain {
        values.extend(pairs.iter().map(|&pair| value(pair) as u8));
        values.extend(last.map(|pair| value(pair) as u8));
    }
    plain
}

/// Appends the values of a line of bare numbers, or gives false.
pub(super) fn push_numbers(line: &[u8], separator: u8, values: &mut Vec<f64>) -> bool {
    let mut rest = line.trim_ascii_end();
    while let Some(&first) = rest.first() {
        if first == b' ' {
            rest = &rest[1..];
            continue;
        }
        // Game terrain is mostly single digits.
        if let [digit @ b'0'..=b'9', next, after @ ..] = rest
            && *next == separator
        {
            values.push(f64::from(digit - b'0'));
            rest = after;
            continue;
        }
        let padded = || std::array::from_fn(|place| rest.get(place).copied().unwrap_or(separator));
        let word = u64::from_le_bytes(rest.first_chunk().copied().unwrap_or_else(padded));
        let Some((value, length)) =
            short_number(word, separator).or_else(|| any_number(rest, separator))
        else {
            return false;
        };
        values.push(value);
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    true
}

/// The number that the text starts with, and its length, if it fills its field.
#[inline(never)]
fn any_number(text: &[u8], separator: u8) -> Option<(f64, usize)> {
    let (value, length) = fast_float2::parse_partial(text).ok()?;
    text.get(length).is_none_or(|&next| next == separator).then_some((value, length))
}

/// The same for a number such as `255` or `2.75` that ends within these eight bytes.
///
/// The lengths of a map's numbers cannot be predicted, so no branch depends on them. The digits
/// and the power of ten are both exact as `f64`, so one division rounds correctly.
#[inline]
fn short_number(word: u64, separator: u8) -> Option<(f64, usize)> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    const POWERS: [f64; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let byte_at = |place: u32| word.wrapping_shr(8 * place) as u8;
    let digits = word ^ (EACH_BYTE * u64::from(b'0'));
    // The top bit of each byte that is 10 or more. A carry can only spoil the bytes after one.
    let others = (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 128);
    let whole = others.trailing_zeros() / 8;
    let has_point = byte_at(whole) == b'.';
    let length = (others & others.wrapping_sub(has_point.into())).trailing_zeros() / 8;
    let count = length - u32::from(has_point);
    if (length == 8) | (count == 0) | (byte_at(length) != separator) {
        return None;
    }
    let before_point = (1 << (8 * whole)) - 1;
    let joined = (digits & before_point | (digits >> 8) & !before_point) << (64 - 8 * count);
    // Neighbouring digits merge into pairs, then fours, then all eight.
    let pairs = (joined * 10 + (joined >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let number = (fours as u32) * 10_000 + (fours >> 32) as u32;
    Some((f64::from(number) / POWERS[(count - whole) as usize % 8], length as usize))
}

#[cfg(test)]
mod tests {
    #[test]
    fn short_fields_read_as_the_standard_library_reads_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        let symbols: Vec<char> = "01234567899990..-e/:é".chars().collect();
        for _ in 0..100_000 {
            let field: String =
                (0..rng.usize(1..10)).map(|_| rng.choice(&symbols).unwrap()).collect();
            for line in [format!("{field},7"), format!("7,{field}")] {
                let mut values = Vec::new();
                let found =
                    super::push_numbers(line.as_bytes(), b',', &mut values).then_some(values);
                let expected: Option<Vec<f64>> = line.split(',').map(|f| f.parse().ok()).collect();
                assert_eq!(found, expected, "{line}");
            }
        }
    }
}
