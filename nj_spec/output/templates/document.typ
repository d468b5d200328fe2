// Lays out the JSON made by `layout.py`. Strings from it are only ever shown, never evaluated.
#let doc = json(bytes(sys.inputs.document))

#let ink = rgb("#23201b")
#let red = rgb("#b3261e")
#let green = rgb("#1f5244")
#let gold = rgb("#f4c430")
#let cream = rgb("#fdf6dd")
#let grey = rgb("#5c564c")
#let hairline = 0.5pt + rgb("#b9b19c")
#let body-size = if doc.large { 16pt } else { 10pt }
#let margin = (x: 12mm, top: 10mm, bottom: 11mm)

#set document(title: doc.title, date: none)
#set page(paper: if doc.paper == "a4" { "a4" } else { "us-letter" }, margin: margin)
#set text(font: "Libertinus Serif", size: body-size, fill: ink, lang: doc.lang, hyphenate: false)
#set par(leading: 0.45em, spacing: 0.7em)
#set list(marker: text(fill: green, sym.bullet), body-indent: 0.45em, spacing: 0.6em)
#show regex("[♦♥]"): set text(fill: red)

// A word too long for any line may break anywhere, rather than run off the page.
#let long-word = regex("[^ \\p{Han}\\p{Hiragana}\\p{Katakana}]{30,}")
#let shown(words) = {
  // Matching is slow, and few texts need it.
  if words.split(" ").all(word => word.len() < 30) { return words }
  let at = 0
  for long in words.matches(long-word) {
    words.slice(at, long.start)
    [#for letters in long.text.clusters().chunks(if long.text.len() > 300 { 10 } else { 1 }) { box(letters.join()) }]
    at = long.end
  }
  words.slice(at)
}

#let span(part) = {
  let content = if part.link == none { shown(part.text) } else { link(part.link, shown(part.text)) }
  let content = if part.style == "strong" {
    strong(content)
  } else if part.style == "emphasis" {
    emph(content)
  } else if part.style == "quiet" {
    text(fill: grey, style: "italic", content)
  } else if part.style == "code" {
    text(font: "DejaVu Sans Mono", size: 0.85em, content)
  } else if part.style == "mark" {
    // Joined to its word: a line may otherwise break between a full stop and a degree sign.
    text(fill: grey, sym.wj + if part.text == "†" { text(size: 0.6em, baseline: -0.5em, content) } else { content })
  } else { content }
  if part.house { highlight(fill: gold.lighten(55%), top-edge: 0.85em, bottom-edge: -0.28em, content) } else { content }
}
#let inline(parts) = [#for part in parts { span(part) }]
#let lines(cell) = cell.map(inline).join(linebreak())
#let drawing(item, ..size) = image(bytes(item.svg), format: "svg", alt: item.alt, ..size)

#let panel(content, stroke: none, breakable: false) = block(
  width: 100%, fill: cream, stroke: stroke, radius: 3pt, inset: (x: 0.6em, y: 0.5em),
  above: 0.7em, below: 0.7em, breakable: breakable, content,
)

#let paragraph(item) = {
  let content = inline(item.text)
  if item.role == "lead" {
    par(text(size: 1.1em, fill: green, content))
  } else if item.role == "example" {
    panel(par(content))
  } else if item.role == "house" {
    panel(par[★ #content], stroke: 1pt + ink, breakable: true)
  } else if item.role == "warning" {
    panel(par(content), stroke: (left: 2.5pt + red))
  } else { par(content) }
}

#let section(item) = heading(level: 2, {
  if item.number != "" {
    let digit = place(center + horizon, text(size: 0.85em, fill: ink, item.number))
    box(width: 1.15em, height: 0.66em, place(center + horizon, circle(radius: 0.575em, fill: gold)) + digit)
    h(0.4em)
  }
  shown(item.text)
  h(0.5em)
  box(width: 1fr, height: 0.3em, pdf.artifact(line(length: 100%, stroke: hairline)))
})
#show heading.where(level: 2): set text(size: 1em, fill: green)
#show heading.where(level: 2): set block(above: 1.05em, below: 0.62em)

#let tick-box = box(width: 0.85em, height: 0.85em, stroke: 0.8pt + ink, radius: 1pt)
#let small-tick-box = box(width: 0.7em, height: 0.7em, stroke: 0.8pt + ink, radius: 1pt)

#let tabular(item) = {
  let (role, count) = (item.role, item.head.len())
  let cells(row) = if row.role == "heading" {
    let title = strong(text(fill: green, lines(row.cells.at(0))))
    // As a header it is never left alone at the foot of a page.
    (table.header(level: 2, repeat: false, table.cell(colspan: count, fill: cream, title)),)
  } else if row.role == "note" {
    (table.cell(colspan: count, stroke: (top: none), inset: (left: 1.6em, top: 0.15em), lines(row.cells.at(0))),)
  } else {
    row.cells.enumerate().map(((at, cell)) => if role == "choices" and at > 0 {
      grid(columns: (auto, 1fr), gutter: 0.45em, move(dy: -0.1em, tick-box), lines(cell))
    } else { lines(cell) })
  }
  let made = table(
    columns: if role == "grid" {
      item.columns.map(column => column.share * 1fr)
    } else if role == "deal" {
      (auto,) + (1fr,) * (count - 1)
    } else if role == "figures" and item.head.slice(1).flatten().map(part => part.text.len()).sum() < 80 {
      // With longer headings, such as variants' names, the first column would be squeezed out.
      (1fr,) + (auto,) * (count - 1)
    } else { (1fr,) * count },
    rows: if role == "grid" { (12mm, if doc.large { 8mm } else { 8.8mm }) } else { auto },
    inset: (x: if role == "figures" { 0.9em } else if role == "grid" { 0pt } else { 0.45em }, y: if role == "choices" { 0.38em } else { 0.32em }),
    align: (x, y) => if role == "grid" { center + horizon } else if x == 0 or role in ("choices", "words") { left } else if role == "deal" { center } else { right },
    stroke: (x, y) => if role == "grid" { 0.6pt + grey } else if y == 0 { (bottom: 0.9pt + green) } else if y > 1 { (top: hairline) },
    fill: (x, y) => if role == "grid" and item.columns.at(x).shaded { cream },
    table.header(..item.head.map(cell => strong(text(fill: green, inline(cell))))),
    ..item.rows.map(cells).flatten(),
  )
  show table: set text(size: if role == "grid" { 10pt } else { 1em })
  block(made, above: 0.7em, below: 0.9em, breakable: role in ("choices", "words", "grid") or item.rows.len() > 16)
}

#let item(it) = if it.kind == "heading" {
  section(it)
} else if it.kind == "paragraph" {
  paragraph(it)
} else if it.kind == "items" and it.role == "steps" {
  enum(tight: false, spacing: 0.5em, body-indent: 0.35em, numbering: n => text(fill: green, strong[#n.]), ..it.lines.map(inline))
} else if it.kind == "items" and it.role == "options" {
  let content = grid(columns: (auto, 1fr), column-gutter: 0.4em, row-gutter: 0.5em, ..it.lines.map(each => (small-tick-box, inline(each))).flatten())
  block(width: 100%, stroke: 0.5pt + grey, radius: 3pt, inset: 0.5em, content)
} else if it.kind == "items" {
  list(tight: false, ..it.lines.map(inline))
} else if it.kind == "table" {
  tabular(it)
} else if it.kind == "board" {
  block(above: 0.8em, below: 0.9em, width: 100%, align(center, drawing(it, width: if doc.large { 65% } else { 100% })))
} else if it.kind == "cards" {
  panel({
    block(below: 0.45em, width: 100%, align(center, drawing(it, width: if doc.large { 80% } else if it.wide { 100% } else { 88% })))
    par(inline(it.text))
  })
} else if it.kind == "charts" {
  block(above: 1em, breakable: false, grid(columns: (1fr,) * it.charts.len(), gutter: 6mm, ..it.charts.map(chart => drawing(chart, width: 100%))))
}

#let qr-code(code) = grid(
  columns: (20mm, auto), align: right + horizon,
  text(size: 8pt, fill: grey, code.caption),
  if code.svg != "" {
    link(code.address, image(bytes(code.svg), format: "svg", alt: code.caption, width: code.size * 1mm))
  },
)

#let masthead(sheet, emblem-size) = {
  set par(spacing: 0.5em)
  let title-size = if sheet.title.clusters().len() > 42 { 1.6 } else { 2.4 }
  show heading: set text(size: body-size * title-size * if doc.large { 0.8 } else { 1 }, fill: ink)
  show heading: set block(above: 0.36em, below: 0.45em)
  grid(
    columns: (emblem-size, 1fr, auto) + if sheet.code != none { (auto,) }, column-gutter: 4mm, align: horizon,
    pdf.artifact(image(bytes(doc.emblem), format: "svg", width: emblem-size)),
    {
      text(fill: green, weight: "bold", tracking: 0.06em, smallcaps(shown(sheet.kicker)))
      heading(level: 1, shown(sheet.title))
      for each in sheet.opening.filter(each => each.role == "small") { par(inline(each.text)) }
    },
    if sheet.badge != "" {
      box(stroke: 1.5pt + ink, radius: 4pt, inset: 0.6em, text(size: 1.7em, strong(sheet.badge)))
    },
    ..if sheet.code != none { (qr-code(sheet.code),) },
  )
  block(above: 0.6em, below: 0.8em, pdf.artifact(line(length: 100%, stroke: 1.5pt + green)))
  for each in sheet.opening.filter(each => each.role != "small") { paragraph(each) }
}

#let colophon(sheet) = block(width: 100%, stroke: (top: hairline), inset: (top: 0.5em), {
  set text(size: body-size * 0.8, fill: grey)
  set par(leading: 0.42em)
  par(sheet.footer.map(inline).join(h(1em)))
})

// Two columns on one page, in the largest type that fits. Past that, the usual type, running over.
#let fitted(blocks, width, height) = {
  let (gutter, parts) = (6mm, blocks.map(item))
  let sized(size, content) = text(size: size, content)
  let tall(size, content) = measure(block(sized(size, content)), width: (width - gutter) / 2).height
  let heights = parts.map(part => tall(body-size, part) + 0.8 * body-size)
  let total = heights.sum()
  // Never right after a heading; the most even cuts first.
  let cuts = range(1, parts.len()).filter(at => blocks.at(at - 1).kind != "heading")
  let cuts = cuts.sorted(key: at => calc.abs(heights.slice(0, at).sum() - total / 2)).slice(0, 3)
  for size in (11.5pt, 11pt, 10.5pt, body-size, 9.75pt, 9.5pt, 9.25pt, 9pt) {
    if total * calc.pow(size / body-size, 1.5) > 2.1 * height { continue }
    for cut in cuts {
      let halves = (parts.slice(0, cut).join(), parts.slice(cut).join())
      if halves.all(half => tall(size, half) <= height) {
        return grid(columns: (1fr, 1fr), gutter: gutter, ..halves.map(half => sized(size, half)))
      }
    }
  }
  columns(2, gutter: gutter, parts.join())
}

// Four to a page, or two in large print, in the largest type that fits. Past that, one that runs on.
#let memos(sheet) = layout(room => {
  let body = {
    set list(spacing: 0.5em)
    show heading.where(level: 2): set block(above: 0.75em, below: 0.5em)
    grid(
      columns: (2.6em, 1fr), column-gutter: 0.6em, align: horizon,
      pdf.artifact(image(bytes(doc.emblem), format: "svg", width: 100%)),
      {
        text(size: 0.8em, fill: green, strong(shown((sheet.kicker, sheet.badge).filter(each => each != "").join(" · "))))
        linebreak()
        text(size: 1.15em, strong(shown(sheet.title)))
      },
    )
    sheet.blocks.map(item).join()
    for each in sheet.footer { par(text(size: 0.75em, fill: grey, inline(each))) }
  }
  let (inset, height) = (4mm, room.height / 2 - 0.5mm)
  for across in if doc.large { (1,) } else { (2, 1) } {
    for size in if doc.large { (16pt, 15pt, 14pt, 13pt) } else { (13pt, 12.5pt, 12pt, 11.5pt, 11pt, 10.5pt, 10pt) } {
      let card = text(size: size, body)
      if measure(card, width: room.width / across - 2 * inset).height <= height - 2 * inset {
        return grid(
          columns: (1fr,) * across, rows: (height, height), inset: inset,
          stroke: (paint: grey, thickness: 0.5pt, dash: "dashed"), ..(card,) * 2 * across,
        )
      }
    }
  }
  text(size: calc.max(body-size, 13pt), body)
})

#let folio = context {
  let (at, last) = (counter(page).get().first(), counter(page).final().first())
  if last > 1 { align(right, text(size: 8pt, fill: grey)[#at / #last]) }
}

#for each in doc.pages {
  let on-board = each.kind == "board"
  set page(flipped: on-board or each.landscape, footer: folio)
  set text(size: 10pt) if on-board
  // A short footer sits at the foot of the sheet. A long one must be free to run over.
  let short = each.footer.flatten().map(part => part.text.len()).sum(default: 0) < 1200
  let pinned = short and not doc.large and each.kind == "sheet"
  if each.kind != "memo" { masthead(each, if on-board { 12mm } else { 17mm }) }
  if each.kind == "memo" {
    memos(each)
  } else if on-board {
    block(height: 1fr, width: 100%, align(center + horizon, drawing(each.blocks.first(), width: 100%, height: 100%, fit: "contain")))
  } else if each.kind == "sheet" and not doc.large {
    context {
      let width = page.width - 2 * margin.x
      let taken = measure(masthead(each, 17mm), width: width).height + measure(colophon(each), width: width).height
      fitted(each.blocks, width, page.height - margin.top - margin.bottom - taken - 1.7 * body-size)
    }
  } else if each.kind == "comparison" and not doc.large {
    context {
      // A sentence that introduces figures, or ways to choose from, stays with it.
      let introduces(at) = each.blocks.at(at).kind == "paragraph" and each.blocks.at(at + 1, default: (:)).at("role", default: "") in ("figures", "options")
      let body = each.blocks.enumerate().map(((at, it)) => if introduces(at) { block(sticky: true, item(it)) } else { item(it) }).join()
      let fits(size) = measure(text(size: size, body), width: page.width - 2 * margin.x).height < page.height - 75mm
      text(size: (12pt, 11pt, body-size).find(size => size == body-size or fits(size)), body)
    }
  } else {
    each.blocks.map(item).join()
  }
  // It comes after the body, as it is read.
  if pinned { place(bottom, float: true, clearance: 0.6em, colophon(each)) } else if each.footer.len() > 0 and each.kind != "memo" { colophon(each) }
  pagebreak(weak: true)
}
