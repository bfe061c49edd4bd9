// Typed numbers as exact fractions. This reads less than `quizgen grade`, and never differently.
const MAX_NUMBER_CHARS = 100;
const SHOWN_SPARE_PLACES = 4;

class Unclear extends Error {}

const plainForms = (text) =>
  text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\t\xa0\u2009\u200b\u200e\u200f\u202f\u3000\ufeff]/g, " ")
    .replace(/[−‐‑–—]/g, "-")
    .replaceAll("。", ".");

const isBlank = (typed) => /^[-_]*$/.test(plainForms(typed).trim());

// A fraction is [top, bottom] in BigInts, with a positive bottom.
function decimal(text) {
  const found = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d{1,2}))?$/.exec(text);
  if (!found) throw new Unclear("not-a-number");
  const [, sign, whole, decimals, exponent = 0] = found;
  const digits = BigInt(sign + whole + decimals);
  const shift = BigInt(Number(exponent) - decimals.length);
  return shift < 0n ? [digits, 10n ** -shift] : [digits * 10n ** shift, 1n];
}

function withoutCommas(text, whole) {
  const separator = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  if (separator === (whole ? "." : ",")) throw new Unclear("separator");
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text)) return text.replaceAll(",", "");
  return /^[-+]?\d+,\d+(e[-+]?\d+| ?%)?$/.test(text) ? text.replace(",", ".") : text;
}

function fraction(text) {
  const term = String.raw`(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)`;
  const found = new RegExp(`^([-+]?${term})(?: ?%| */ *(${term}))$`).exec(text);
  if (!found) return decimal(text);
  const [[a, b], [c, d]] = [decimal(found[1]), decimal(found[2] ?? "100")];
  if (!c) throw new Unclear("no-value");
  return [a * d, b * c];
}

function lowestTerms([top, bottom]) {
  let [a, b] = [top < 0n ? -top : top, bottom];
  while (b) [a, b] = [b, a % b];
  return [top / a, bottom / a];
}

function readNumber(typed, { places, max_denominator }) {
  if (typed.length > MAX_NUMBER_CHARS) throw new Unclear("too-long");
  const text = plainForms(typed).replace(/^[=≈~ ]+/, "").replace(/ *\.? *$/, "").toLowerCase();
  const [top, bottom] = lowestTerms(fraction(withoutCommas(text, !places)));
  if (bottom > BigInt(max_denominator)) throw new Unclear(places ? "too-fine" : "not-whole");
  if (String(top / bottom).length > MAX_NUMBER_CHARS) throw new Unclear("no-value");
  return [top, bottom];
}

// How the verdict quotes a number: as typed if that is a plain decimal, and otherwise worked out.
function shownNumber(typed, [top, bottom], asked) {
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(typed)) return typed;
  const places = asked + SHOWN_SPARE_PLACES;
  const units = (2n * (top < 0n ? -top : top) * 10n ** BigInt(places) + bottom) / (2n * bottom);
  const digits = String(units).padStart(places + 1, "0");
  const size = `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, "");
  return top < 0n && units ? `-${size}` : size;
}
