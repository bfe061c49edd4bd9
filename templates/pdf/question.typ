// What a paper and its key print alike.
// Typst sets the text of a grid's cell two or three times, so these do without grids. It sets a block
// twice if it must find its width, so each is given one.

#import "text.typ": *

#let owner(doc) = (doc.version, doc.student).filter(piece => piece != "").join(" · ")

#let section-heading(question) = if question.section != "" {
  block(
    width: 100%,
    sticky: true,
    above: 1.6em,
    below: 1.1em,
    inset: (bottom: 5pt),
    stroke: (bottom: 0.6pt),
    text(size: 1.2em, weight: "bold", question.section),
  )
}

#let question-heading(question) = block(width: 100%, sticky: true, breakable: false, below: 0.75em, {
  strong[#question.number.#h(0.6em)#question.title]
  h(1em)
  h(1fr)
  box(aside(question.points))
})

#let worked = block.with(width: 100%, inset: (left: 9pt, y: 2pt), stroke: (left: 1.5pt + luma(170)))

#let option((letter, body)) = box(width: 1.5em, letter + ".") + draw(body)

#let options(part) = if part.options.len() > 0 {
  set par(spacing: leading + 0.1em)
  let columns = part.option_columns
  for row in part.options.pairs().map(option).chunks(columns) {
    if columns == 1 { par(hanging-indent: 1.5em, row.first()) } else {
      par(row.map(box.with(width: 99% / columns)).join())
    }
  }
}

#let lettered(part, body) = if part.letter == "" { body } else {
  let letter = block(sticky: true, breakable: false, below: 0pt, place(dx: -1.8em, part.letter))
  pad(left: 1.8em, letter + body)
}
