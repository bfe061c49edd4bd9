// The page that every document shares. All that it says arrives as JSON, so none of it is markup.

#let setup = json(bytes(sys.inputs.setup))
#let t = setup.words

#let sheet = (a4: (210mm, 297mm), letter: (8.5in, 11in)).at(setup.paper)
#let margin = (x: 16mm, top: 14mm, bottom: 17mm)
#let text-width = sheet.first() - 2 * margin.x
#let text-height = sheet.last() - margin.top - margin.bottom
#let leading = if setup.lang == "zh" { 0.7em } else { 0.58em }
#let grey = luma(70)
#let hairline = 0.4pt + luma(120)

#let math-font = "New Computer Modern Math"
// On a Chinese page, quotation marks, dashes and signs such as ≈ come from the Chinese font.
#let with-chinese(latin, chinese) = if setup.lang == "zh" {
  ((name: latin, covers: "latin-in-cjk"), ..chinese, latin)
} else { (latin, math-font, ..chinese) }
#let serif = with-chinese("New Computer Modern", setup.fonts.chinese)
#let mono = ("DejaVu Sans Mono", ..setup.fonts.chinese-sans)
#let sans = (..setup.fonts.sans, ..setup.fonts.chinese-sans, "New Computer Modern")

#let phrase(name, ..fields) = t.at(name).replace(
  regex("\{(\w+)\}"),
  found => str(fields.named().at(found.captures.first())),
)
#let aside(body) = text(size: 0.85em, fill: grey, body)

#let document-of(title, owner, size: 10pt, flipped: false, body) = {
  set document(title: title, date: datetime(year: 2000, month: 1, day: 1))
  set page(
    width: sheet.first(),
    height: sheet.last(),
    flipped: flipped,
    margin: margin,
    footer: context aside(grid(
      columns: (1fr, auto),
      column-gutter: 2em,
      owner,
      phrase("page", page: here().page(), pages: counter(page).final().first()),
    )),
  )
  set text(font: serif, size: size, lang: setup.lang)
  set par(leading: leading, spacing: 0.85em)
  show math.equation: set text(font: (math-font, ..setup.fonts.chinese))
  show raw: set text(font: mono)
  body
}

#let masthead(title, details) = block(below: 1.2em, {
  block(below: 0.9em, text(size: 17pt, weight: "bold", title))
  details
})
