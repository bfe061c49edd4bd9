// What both pages know of a typed number: its lead-in, unit and separators.
const MAX_NUMBER_CHARS = 100;

class Unclear extends Error {}

const plainForms = (text) =>
  text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\t\xa0\u2009\u200b\u200e\u200f\u202f\u3000\ufeff]/g, " ")
    .replace(/[−‐‑–—]/g, "-")
    .replace(/[。【】]/g, (mark) => ".[]"["。【】".indexOf(mark)]);

const isBlank = (typed) => /^[-_]*$/.test(plainForms(typed).trim());

// A fraction is [top, bottom] in BigInts, with a positive bottom.
function decimal(text) {
  const found = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d{1,3}))?$/.exec(text);
  if (!found) throw new Unclear("not-a-number");
  const [, sign, whole, decimals, exponent = 0] = found;
  const digits = BigInt(sign + whole + decimals);
  const shift = BigInt(Number(exponent) - decimals.length);
  return shift < 0n ? [digits, 10n ** -shift] : [digits * 10n ** shift, 1n];
}

// What may stand before any number, as in grading/lead_ins.py.
const LEAD_IN = (() => {
  const answer = String.raw`(?:(?:the|my|final) )*(?:answer|ans|result)(?![-a-z]| - )\.?(?: is| ?[:=])?|(?:我的|最终)?(?:答案|结果)(?!-| - )[是为]?[:=]?|[答解]:`;
  const about = String.raw`about|approximately|approx\.?|大?约(?:为|等于|是)?|等于|(?:[总一]?共)?需要|[总一]?共有?|[=≈~]`;
  const symbol = String.raw`(?:rho|sigma|[a-zα-ωŷ][\u0302\u0304]?)(?:_(?:[0-9]+|[ijkn]|oob|bag|avg|hat)|[0-9₀-₉])?`;
  const inSymbols = String.raw`[(\[](?:[a-zα-ωŷ](?![a-z])|[-+0-9.=<>≤≥≠|_ ])+[)\]]`;
  const name = String.raw`(?:${symbol}|pr?${inSymbols}|(?:the )?value|所求) ?(?:[=≈:是为]|is |(?=约|等于))`;
  return new RegExp(`^(?:(?:${answer}|${name}|${about}) *)+`, "i");
})();

// `own` is the pattern of the lead-ins that the part's prompt allows.
function withoutLeadIn(text, own) {
  const rest = text.replace(LEAD_IN, "");
  return own && !/^\d/.test(rest) ? rest.replace(new RegExp(`^(?:(?:${own}) *)+`, "i"), "").replace(LEAD_IN, "") : rest;
}

// As in grading/chinese_math.py.
const withOneDash = (typed) => typed.replace(/(?<=[^ —])——(?!—)/g, "-");
const numeralValue = (numeral) =>
  [...numeral.replaceAll("两", "二").matchAll(/(?=[^零])([^十百千]?)([十百千]?)/g)].reduce(
    (sum, [, digit, place]) => sum + ("一二三四五六七八九".indexOf(digit) + 1) * ({ 十: 10, 百: 100, 千: 1000 }[place] ?? 1),
    0,
  );
const inDigits = (numeral) => (/^(?:[^十百]?十[^十百]?|.)$/.test(numeral) ? numeralValue(numeral) : numeral);
const WRITTEN_OUT = (() => {
  const [one, figure] = ["[一二三四五六七八九]", "[一二三四五六七八九两]"];
  const hundreds = `${figure}百(?:${one}十${one}?|零${one})?`;
  const thousands = `${figure}千(?:${hundreds}|零${one}(?:十${one}?)?)?`;
  const rest = "[^-+*/^(=≈0-9零一二三四五六七八九两十百千万亿点]*$";
  return new RegExp(`^(负?)(${thousands}|${hundreds}|${one}?十${one}?|${figure}|零)(?:点((?:零|${one})+))?(?=${rest})`);
})();
const numeralInDigits = (text) =>
  text.replace(WRITTEN_OUT, (_, minus, whole, decimals) =>
    [minus && "-", numeralValue(whole), decimals && ".", ...[...(decimals ?? "")].map(numeralValue)].join(""),
  );
const FACTORS = String.raw`(?:[\d.A-Za-zα-ω²³^]|\([^()]*\))+`;
const IN_PARTS = new RegExp(String.raw`((?:^|[(=]) ?(?:1 ?- ?(?=(?:\d+|[eA-Z])分之))?)(${FACTORS})分之(√?${FACTORS})(?= ?(?:$|[)=≈]))`, "g");
const inSigns = (text) =>
  text
    .replace(/(?<=[)\]A-Za-zα-ω])……(?=[-(\dA-Za-z])/g, "^")
    .replace(/[一二三四五六七八九十百]+(?=分之|次[方幂])|(?<=分之|根号)[一二三四五六七八九十百]+/g, inDigits)
    .replace(/根号(?=\(|(?:[\d.]+|[A-Za-zα-ω])(?:$|[)=]))/g, "√")
    .replace(IN_PARTS, "$1($3)/($2)")
    .replace(/(\)|^(?:1-)?(?:[\d.]+|e)|^[A-Za-zα-ω])的(?:平方|(-?[\dA-Za-z]+)次[方幂])/g, (_, base, n = 2) => `${base}^(${n})`);

// As in grading/numbers.py.
const NAME_BEFORE_NUMBER = /^(?!(?:e|exp|ln|sqrt|c|comb|binom|factorial)\b)\p{L}[^=≈]*?(?:[=≈:是为]| is )/iu;
const PRECISION = /(?: ?\((?:to )?(?:[0-9] ?(?:d\.?p\.?|s\.?f\.?|decimals?(?: places?)?)|保留 ?[0-9一二两三四五六] ?位小数)\)| to (?:[0-9] ?(?:d\.?p\.?|s\.?f\.?|decimals?(?: places?)?)|保留 ?[0-9一二两三四五六] ?位小数)| ?左右)\.?$/i;
const inFigures = (text, places) =>
  text
    .replace(/(?:^负|^minus |^negative )(?=[0-9.])/i, "-")
    .replace(PRECISION, "")
    .replace(/(\d) ?per ?cent\b/gi, "$1%")
    .replace(/(\.[0-9]*([36])\2)(?:\.{3}|…+)(?![0-9])/g, (_, digits, last) => digits + last.repeat(places + 1))
    .replace(/(\.[0-9]+)(?:\.{3}|…+)(?![0-9])/g, (cut, digits) => (digits.length > places + 1 ? digits : cut));

// A number or its working, without the words around it.
function bareNumber(typed, { places, lead_in }) {
  const bare = withoutLeadIn(plainForms(withOneDash(typed)).replace(/^ +| +$/g, ""), lead_in);
  const text = numeralInDigits(inSigns(inFigures(bare, places)));
  if (NAME_BEFORE_NUMBER.test(text)) throw new Unclear("other-quantity");
  return text;
}

const trimmed = (text) => text.replace(/^[=≈~约 ]+| +$/g, "").replace(/\.$/, "").replace(/[,; ]+$/, "");

function withoutUnit(text, unit) {
  const ending = unit
    .flatMap((name) => [`(${name})`, name])
    .find((name) => text.endsWith(name) || text.slice(-name.length).toLowerCase() === name);
  const number = ending ? text.slice(0, -ending.length).replace(/ +$/, "") : text;
  if (unit.length && /^[-+]?[\d., ]*\d ?\(?[\p{L}°℃℉%]\D*$/u.test(number)) throw new Unclear("other-unit");
  return number;
}

function withoutCommas(text, places) {
  const separator = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  if (separator && places === 3) return text.replace(",", ".");
  if (separator === (places ? "," : ".")) throw new Unclear("separator");
  const grouped = /^[-+]?[1-9]\d{0,2}(?=(.))((,\d{3})+(\.\d+)?|( \d{3})+([.,]\d+)?|(\.\d{3})+,\d+)$/.exec(text);
  const digits = grouped ? text.replaceAll(grouped[1], "") : text;
  return /^[-+]?\d*,\d+(e[-+]?\d+| ?%)?$/.test(digits) ? digits.replace(",", ".") : digits;
}
