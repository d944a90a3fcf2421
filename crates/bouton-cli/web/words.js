// Numbers and sentences as people read them.

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/**
 * A count that has come as text, since it may be of any size.
 * @param {string} digits
 */
export const bigCount = (digits) =>
  digits.length <= 18
    ? BigInt(digits).toLocaleString("en")
    : `about ${digits[0]}.${digits[1]} × 10^${digits.length - 1}`;

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun, plural = `${noun}s`) => `${count(number)} ${number === 1 ? noun : plural}`;

/**
 * 0% and 100% stand only for exactly that.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${Math.round(share * 1000) / 10}%`;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {string} text
 * @param {number} most
 */
export const shortened = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);
