// The shapes of a text, which render/typst_text.py names, and the function that draws a node.

#import "page.typ": *
#import "math.typ": shapes as math-shapes

#let mono-advance = 0.602 // the width of a character of code, in ems
#let smallest-code = 6.5pt // a line that is still too long wraps
#let whole-listing = 32 // lines; a longer one may run on to the next page
#let smallest-scale = 0.8 // a table that is still too wide continues below
#let tallest-image = 0.55 * text-height // a taller one could leave the page before it mostly empty
#let cell-inset = (x: 6pt, y: 3pt)
#let short-cell = 12 // bytes, which never wrap
#let figure-pixel = 0.6pt // makes a figure's labels a little smaller than the text

// Centred, and made smaller if it is wider than its place.
#let fitted(body) = block(width: 100%, layout(room => {
  let natural = measure(body).width
  align(center, if natural <= room.width { body } else {
    scale(room.width / natural * 100%, reflow: true, box(width: natural, body))
  })
}))

// Too long to stay legible on one line, it wraps like a formula in a sentence.
#let long-math(body) = context {
  let whole = math.equation(block: true, body)
  if measure(whole).width < 1.4 * text-width { fitted(whole) } else {
    par(math.equation(body))
  }
}

#let subheading(body) = block(sticky: true, breakable: false, above: 1.1em, below: 0.8em, strong(body))

#let line-row(inset) = 0.7em + 2 * inset

// Typst sets a row's cells once more to find its height, unless it is told.
#let row-height(cells, inset) = {
  let is-one-line = cells.all(cell => type(cell) == str and cell.len() <= short-cell)
  if is-one-line { line-row(inset) } else { auto }
}

#let ruled(columns, cells, align: center + horizon, rows: auto) = table(
  columns: columns,
  rows: rows,
  align: align,
  stroke: hairline,
  inset: cell-inset,
  table.header(..cells.slice(0, columns).map(cell => table.cell(fill: luma(238), strong(cell)))),
  ..cells.slice(columns),
)

#let small-table(columns, ..cells) = {
  let rows = cells.pos().chunks(columns).map(row => row-height(row, cell-inset.y))
  block(width: 100%, breakable: false, align(center, ruled(columns, cells.pos(), rows: rows)))
}

#let data-table(columns, ..cells) = layout(room => {
  let whole = ruled(columns, cells.pos())
  let size = measure(whole)
  let pieces = calc.ceil(size.width * smallest-scale / room.width)
  if size.width <= room.width {
    block(width: 100%, breakable: size.height > text-height / 2, align(center, whole))
  } else if size.height > text-height / 2 and pieces == 1 {
    whole
  } else {
    // Each piece repeats the first column, which names the rows.
    let rows = cells.pos().chunks(columns)
    for kept in range(1, columns).chunks(calc.max(1, calc.ceil((columns - 1) / pieces))) {
      let piece = ruled(kept.len() + 1, rows.map(row => (0, ..kept).map(at => row.at(at))).join())
      if size.height > text-height / 2 { piece } else { block(breakable: false, fitted(piece)) }
    }
  }
})

#let listing(longest, code) = block(
  breakable: code.split("\n").len() > whole-listing or longest > 100,
  width: 100%,
  inset: 5pt,
  stroke: hairline,
  layout(room => {
    let size = calc.max(smallest-code, calc.min(8pt, room.width / (longest + 1) / mono-advance))
    show raw: set text(size: size)
    set par(leading: 0.45em)
    raw(code, block: true)
  }),
)

#let centred-image(source, width) = block(width: 100%, breakable: false, layout(room => {
  align(center, image(source, width: calc.min(width, room.width)))
}))

#let font-family(names) = "font-family=\"'" + names.first() + "'\""
#let chinese-label = regex(">[^<]*\\p{Han}") // from the end of its tag

#let picture(svg, pixels, caption) = {
  // Left to find a font for a Chinese label, Typst takes one with the Japanese forms.
  let drawing = svg
    .replace("font-family=\"sans-serif\"", font-family(sans))
    .replace(chinese-label, found => " " + font-family(setup.fonts.chinese-sans + sans) + found.text)
  centred-image(bytes(drawing), pixels * figure-pixel)
  align(center, block(above: 0.7em, aside(caption)))
}

#let side-by-side(..pictures) = block(width: 100%, breakable: false, {
  let width = 99.9% / pictures.pos().len()
  pictures.pos().map(box.with(width: width)).join()
})

#let shapes = math-shapes + (
  paragraph: par,
  lead-in: body => block(width: 100%, sticky: true, par(body)),
  subheading: subheading,
  bullets: (..items) => list(spacing: 0.8em, ..items),
  steps: (start, ..items) => enum(start: start, spacing: 0.8em, ..items),
  rubric: (..items) => list(
    marker: box(width: 0.85em, height: 0.85em, outset: (top: 0.08em), stroke: 0.6pt),
    spacing: 0.8em,
    ..items,
  ),
  quote: body => block(width: 100%, inset: (left: 1em, y: 2pt), stroke: (left: hairline), body),
  rule: () => line(length: 100%, stroke: hairline),
  strong: strong,
  em: emph,
  code: raw,
  "break": linebreak,
  math: math.equation,
  display-math: math.equation.with(block: true),
  long-math: long-math,
  listing: listing,
  table: small-table,
  large-table: data-table,
  prose-table: (columns, ..cells) => align(center, ruled(columns, cells.pos(), align: left)),
  figure: picture,
  figures: side-by-side,
  attached-image: (name, width, height) => centred-image(
    "/files/" + name,
    width * calc.min(0.75pt, tallest-image / height),
  ),
)

// A loop, since Typst would cache every call of a function given to `map`.
#let draw(node) = if type(node) == array {
  shapes.at(node.first())(..for n in node.slice(1) { (if type(n) == array { draw(n) } else { n },) })
} else { node }
