// One version's key: a page to mark by, then the worked solutions.

#import "question.typ": *

#let rows-a-column = 30

#let marks(parts) = table(
  columns: (auto, 1fr, auto, auto),
  align: center + horizon,
  stroke: hairline,
  inset: (x: 4pt, y: 5pt),
  fill: (_, row) => if row == 0 { luma(238) },
  ..(t.part, t.answer, t.points_column, t.score).map(aside),
  ..for part in parts {
    let answer = if part.kind == "open" { aside(t.open_key) } else { strong(part.answer) }
    (part.label, answer, amount(part.points), [])
  },
)

// As many columns as keep the table on this page, made smaller if there are very many.
#let marking-table(parts) = layout(room => {
  let columns = calc.max(2, calc.ceil(calc.sqrt(parts.len() / rows-a-column * 3)))
  let width = calc.max(room.width, columns * 56mm)
  let whole = block(width: width, grid(
    columns: (1fr,) * columns,
    column-gutter: 4mm,
    ..parts.chunks(calc.ceil(parts.len() / columns)).map(marks),
  ))
  let factor = calc.min(room.width / width, room.height / measure(whole).height)
  scale(factor * 100%, reflow: true, whole)
})

#let main(key) = {
  show: document-of.with(key.title, owner(key), size: 10pt)
  masthead(key.title, [#owner(key) · #key.points])
  aside(key.instructions)
  block(height: 1fr, marking-table(key.questions.map(question => question.parts).join()))
  pagebreak()

  for question in key.questions {
    section-heading(question)
    v(1.8em, weak: true)
    question-heading(question)
    draw(question.stem)
    for part in question.parts {
      let answer = if part.kind != "open" { par[#aside(t.answer) #h(0.4em) #strong(part.answer)] }
      part-with(part, answer)
    }
    block(inset: (left: 9pt, y: 2pt), stroke: (left: 1.5pt + luma(170)), {
      draw(question.solution)
      if question.traps.len() > 0 {
        set text(size: 0.9em)
        (shapes.subheading)(t.wrong_answers)
        for trap in question.traps {
          grid(
            columns: (20mm, 1fr),
            column-gutter: 2mm,
            strong(trap.answers),
            par[“#draw(trap.belief)” #draw(trap.truth)],
          )
        }
      }
    })
  }
}
