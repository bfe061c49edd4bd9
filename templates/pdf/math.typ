// The shapes of a formula, which render/typst_math.py names.

#let align-point = $&$.body

// Adding to empty content keeps neighbouring symbols from merging into one string.
#let joined(..pieces) = ([], ..pieces.pos()).sum()

// In a line of text, the limits of a sum go beside it.
#let stacking(base) = math.limits(base, inline: type(base) != symbol or str(base) not in "∑∏")

#let shapes = (
  join: joined,
  letter: symbol,
  upright: letter => math.upright(symbol(letter)),
  tight: sign => math.class("normal", symbol(sign)),
  tall: (sign, ems) => math.stretch(symbol(sign), size: ems * 1em),
  bold: math.bold,
  italic: math.italic,
  word: math.op,
  space: ems => if ems != 0 { h(ems * 1em) } else { [] },
  fenced: (..pieces) => math.lr(joined(..pieces)),
  frac: math.frac,
  stack: (top, bottom) => math.vec(delim: none, gap: 0.3em, top, bottom),
  sqrt: math.sqrt,
  root: (body, index) => math.root(index, body),
  sub: (base, b) => math.attach(math.scripts(base), b: b),
  sup: (base, t) => math.attach(math.scripts(base), t: t),
  sub-sup: (base, b, t) => math.attach(math.scripts(base), b: b, t: t),
  under: (base, b) => math.attach(stacking(base), b: b),
  over: (base, t) => math.attach(stacking(base), t: t),
  under-over: (base, b, t) => math.attach(stacking(base), b: b, t: t),
  primes: (base, count) => math.attach(base, tr: math.primes(count)),
  accent: math.accent,
  overline: math.overline,
  underline: math.underline,
  overbrace: math.overbrace,
  underbrace: math.underbrace,
  cancel: math.cancel,
  phantom: hide,
  boxed: body => box(stroke: 0.5pt, inset: (x: 3pt), outset: (y: 3pt), math.equation(body)),
  large: math.display,
  small: math.inline,
  aligned: (columns, ..cells) => cells
    .pos()
    .chunks(columns)
    .map(row => joined(..row.intersperse(align-point)))
    .join(linebreak()),
  matrix: (columns, flush-left, ..cells) => math.mat(
    delim: none,
    align: if flush-left { left } else { center },
    column-gap: 1em,
    ..cells.pos().chunks(columns),
  ),
)
