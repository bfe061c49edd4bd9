// Every version's answers side by side: a row for each version, and a column for each part.

#import "text.typ": *

#let inset = 4pt
#let short-name = 24 // bytes, which fit on one line

#let main(marking) = {
  let span = (marking.rows.first().version, marking.rows.last().version).dedup().join(" – ")
  show: document-of.with(marking.title, [#marking.title · #span], size: 8pt, flipped: true)
  let named = marking.rows.any(row => row.student != "")
  let lead(version, student) = if named { (version, student) } else { (version,) }

  // Of each part's column, judged by its longest answer.
  let widths = range(marking.labels.len()).map(at => {
    let longest = calc.max(..marking.rows.map(row => row.lengths.at(at)))
    calc.max(3, if longest == 0 { 6 } else { longest }) * 4.4pt + 2 * inset
  })

  // The parts in groups that fit across the page.
  let groups = {
    let room = sheet.last() - 2 * margin.x - if named { 62mm } else { 18mm }
    let (groups, used) = (((),), 0pt)
    for (at, width) in widths.enumerate() {
      if used + width > room {
        groups.push(())
        used = 0pt
      }
      groups.last().push(at)
      used += width
    }
    groups
  }

  masthead(marking.title, aside(marking.rule))
  for group in groups {
    let pick(values) = group.map(at => values.at(at))
    // Left to size the cells, Typst sets each three times. Only formulas and phrases need that.
    let is-plain = marking.rows.all(row => {
      row.student.len() <= short-name and pick(row.keys).all(key => type(key) == str and key != "")
    })
    block(below: 2em, breakable: marking.rows.len() > 20, table(
      columns: lead(auto, 44mm) + if is-plain { pick(widths) } else { (auto,) * group.len() },
      rows: if is-plain { line-row(inset) } else { auto },
      align: (column, _) => horizon + if named and column == 1 { left } else { center },
      stroke: hairline,
      inset: lead(inset, inset) + (if is-plain { 0pt } else { inset },) * group.len(),
      fill: (_, row) => if row < 2 { luma(228) } else if calc.odd(row) { luma(245) },
      table.header(
        ..(lead(t.version_column, t.student_column) + pick(marking.labels)).map(strong),
        ..(lead(t.points_column, "") + pick(marking.points)).map(aside),
      ),
      ..for row in marking.rows {
        lead(strong(row.version), row.student)
        pick(row.keys).map(key => if key == "" { aside(t.by_rubric) } else { draw(key) })
      },
    ))
  }
}
