import { inflateSync } from "fflate";

/**
 * The bytes that were deflated into this base 64 text.
 * @param {string} base64
 * @param {Uint8Array} [out] Where to put them. What does not fit is dropped.
 */
export function inflated(base64, out) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return inflateSync(bytes, { out });
}
