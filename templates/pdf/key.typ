// One version's key: a table to mark by, then the worked solutions.

#import "question.typ": *

#let rows-a-column = 28
#let mark-inset = (x: 2pt, y: 5pt)

#let marks(parts) = table(
  columns: (2.8em, 1fr, 3.6em, 3.6em),
  rows: (auto, ..parts.map(part => row-height((part.key,), mark-inset.y))),
  align: center + horizon,
  stroke: hairline,
  inset: mark-inset,
  fill: (_, row) => if row == 0 { luma(238) },
  ..(t.part, t.answer, t.points_column, t.score).map(aside),
  ..for part in parts {
    let answer = if part.control == "essay" { aside(t.open_key) } else { strong(draw(part.key)) }
    (part.label, answer, part.points.figure, [])
  },
)

#let in-columns(parts, count) = grid(
  columns: (1fr,) * count,
  column-gutter: 4mm,
  ..parts.chunks(calc.ceil(parts.len() / count)).map(marks),
)

// Always on one page: a long table gets more columns, and is made smaller.
#let marking-table(parts) = if parts.len() <= 2 * rows-a-column {
  in-columns(parts, 2)
} else {
  block(height: 1fr, layout(room => {
    let count = calc.ceil(calc.sqrt(parts.len() / rows-a-column * 1.5))
    let width = calc.max(room.width, count * 68mm)
    let whole = block(width: width, in-columns(parts, count))
    let factor = calc.min(room.width / width, room.height / measure(whole).height)
    scale(factor * 100%, reflow: true, whole)
  }))
  pagebreak()
}

#let wrong-answers(listed) = if listed.len() > 0 {
  subheading(t.wrong_answers)
  set text(size: 0.9em)
  for wrong in listed {
    par(hanging-indent: 1.2em, {
      [#strong(draw(wrong.answers))#h(0.7em)#t.belief “#draw(wrong.belief)”]
      if wrong.truth != none [ #t.truth #draw(wrong.truth)]
    })
  }
}

#let main(key) = {
  show: document-of.with(key.title, owner(key))
  masthead(key.title, [#owner(key) · #key.points])
  aside(key.instructions)
  marking-table(key.questions.map(question => question.parts).join())

  for question in key.questions {
    section-heading(question)
    v(1.8em, weak: true)
    question-heading(question)
    draw(question.stem)
    for part in question.parts {
      let answer = if part.control != "essay" {
        par[#aside(t.answer) #h(0.4em) #strong(draw(part.key)) #h(0.8em) #aside(part.unrounded)]
      }
      lettered(part, {
        if part.prompt != none { block(width: 100%, sticky: true, draw(part.prompt)) }
        options(part)
        answer
      })
    }
    worked({
      draw(question.solution)
      wrong-answers(question.wrong_answers)
    })
  }
}
