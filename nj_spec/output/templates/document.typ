// Lays out the JSON made by `layout.py`. Strings from it are only ever shown, never evaluated.
#let doc = json(bytes(sys.inputs.document))

#let ink = rgb("#23201b")
#let red = rgb("#b3261e")
#let green = if doc.low_ink { ink } else { rgb("#1f5244") }
#let gold = rgb("#f4c430")
#let cream = if not doc.low_ink { rgb("#fdf6dd") }
// Large type is for eyes that also want contrast.
#let grey = if doc.large { ink } else { rgb("#5c564c") }
#let hairline = 0.5pt + rgb("#b9b19c")
#let body-size = if doc.size == none { 10pt } else { doc.size * 1pt }
// A size that was asked for holds for the small print too.
#let small = if doc.size == none { 8pt } else { body-size }
#let folio-size = calc.min(small, 14pt)
#let badge-size = calc.max(14pt, body-size)
#let margins(part) = (
  x: 12mm, top: if part.badge == "" { 10mm } else { 5.5mm + 1.7 * badge-size }, bottom: 11mm + folio-size - 8pt,
)

#set document(title: doc.title, date: none)
#set page(paper: if doc.paper == "a4" { "a4" } else { "us-letter" })
// The sans face has no suits, and borrows them.
#set text(font: (doc.family, "Libertinus Serif"), size: body-size, fill: ink, lang: doc.lang, hyphenate: false)
#set par(leading: if doc.large { 0.6em } else { 0.45em }, spacing: if doc.large { 0.9em } else { 0.7em })
#set list(marker: text(fill: green, sym.bullet), body-indent: 0.45em, spacing: if doc.large { 0.85em } else { 0.6em })
#show regex("[♦♥]"): set text(fill: red)

// A word too long for any line may break anywhere, rather than run off the page.
#let longest = calc.min(30, int(640pt / body-size))
#let shown(words, longest: longest) = {
  // A range of numbers stays on one line.
  let words = if "–" in words { words.replace(regex("(\\d)–(\\d)"), found => found.captures.join("–\u{2060}")) } else { words }
  // Matching is slow, and few texts need it.
  if words.split(" ").all(word => word.len() < longest) { return words }
  let at = 0
  for long in words.matches(regex("[^ \\p{Han}\\p{Hiragana}\\p{Katakana}]{" + str(longest) + ",}")) {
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
  if part.house and not doc.low_ink { highlight(fill: gold.lighten(55%), top-edge: 0.85em, bottom-edge: -0.28em, content) } else { content }
}
#let inline(parts) = [#for part in parts { span(part) }]
#let lines(cell) = cell.map(inline).join(linebreak())
#let drawing(item, ..size) = image(bytes(item.svg), format: "svg", alt: item.alt, ..size)

#let panel(content, stroke: if doc.low_ink { hairline }, breakable: doc.large) = block(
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
    box(width: 1.15em, height: 0.66em, place(center + horizon, if doc.low_ink { circle(radius: 0.575em, stroke: 0.5pt + ink) } else { circle(radius: 0.575em, fill: gold) }) + digit)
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

// A `low` grid is a tournament's, with many lines to a page.
#let tabular(item, low: false) = {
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
    columns: if item.columns.len() > 0 {
      item.columns.map(column => column.share * 1fr)
    } else if role == "deal" {
      (auto,) + (1fr,) * (count - 1)
    } else if role == "figures" and item.head.slice(1).flatten().map(part => part.text.len()).sum() < 80 {
      // With longer headings, such as variants' names, the first column would be squeezed out.
      (1fr,) + (auto,) * (count - 1)
    } else { (1fr,) * count },
    rows: if role == "grid" { (if low { 6mm } else { 12mm }, if low { 7mm } else { 8.8mm }).map(least => calc.max(least, 1.5 * body-size)) } else { auto },
    inset: (x: if role == "figures" { if doc.size == none { 0.9em } else { 0.6em } } else if role == "grid" { 0pt } else { 0.45em }, y: if role == "choices" { 0.38em } else { 0.32em }),
    align: (x, y) => if role == "grid" { center + horizon } else if x == 0 or role in ("choices", "words") { left } else if role == "deal" { center } else { right },
    stroke: (x, y) => if role == "grid" { 0.6pt + grey } else if y == 0 { (bottom: 0.9pt + green) } else if y > 1 { (top: hairline) },
    fill: (x, y) => if role == "grid" and item.columns.at(x).shaded { cream },
    table.header(..item.head.map(cell => strong(text(fill: green, inline(cell))))),
    ..item.rows.map(cells).flatten(),
  )
  block(made, above: 0.7em, below: 0.9em, breakable: role in ("choices", "words", "grid") or doc.large or item.rows.len() > 16)
}

#let item(it, low: false) = if it.kind == "heading" {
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
  tabular(it, low: low)
} else if it.kind == "board" {
  block(above: 0.8em, below: 0.9em, width: 100%, align(center, drawing(it, width: if doc.large { calc.min(1, body-size / 18pt) * 100% } else { 100% })))
} else if it.kind == "cards" {
  panel(breakable: body-size > 20pt, {
    block(below: 0.45em, sticky: true, width: 100%, align(center, drawing(it, width: if doc.large or it.wide { 100% } else { 88% })))
    par(inline(it.text))
  })
} else if it.kind == "charts" {
  block(above: 1em, breakable: doc.large, grid(columns: (1fr,) * if doc.large { 1 } else { it.charts.len() }, gutter: 6mm, ..it.charts.map(chart => drawing(chart, width: 100%))))
}

#let qr-code(code) = grid(
  columns: (if doc.large { 1fr } else { 7.1 * small }, auto), align: right + horizon,
  text(size: small, fill: grey, code.caption),
  if code.svg != "" {
    link(code.address, image(bytes(code.svg), format: "svg", alt: code.caption, width: code.size * 1mm))
  },
)

#let masthead(sheet, emblem-size, size: body-size) = {
  set par(spacing: if doc.large { 0.7em } else { 0.5em })
  let title-size = size + if sheet.title.clusters().len() > 42 or size > 24pt { 6pt } else { 14pt }
  show heading: set text(size: title-size, fill: ink)
  show heading: set block(above: 0.36em, below: 0.45em)
  let facts = for each in sheet.opening.filter(each => each.role == "small") { par(inline(each.text)) }
  let code = if sheet.code != none { (qr-code(sheet.code),) } else { () }
  let beside = if doc.large { () } else { code }
  grid(
    columns: (emblem-size, 1fr, auto), column-gutter: 4mm, align: horizon,
    pdf.artifact(image(bytes(doc.emblem), format: "svg", width: emblem-size)),
    {
      text(fill: green, weight: "bold", tracking: 0.06em, smallcaps(shown(sheet.kicker)))
      heading(level: 1, shown(sheet.title, longest: calc.min(30, int(640pt / title-size))))
      if not doc.large { facts }
    },
    ..beside,
  )
  if doc.large { facts + code.join() }
  block(above: 0.6em, below: 0.8em, pdf.artifact(line(length: 100%, stroke: if doc.low_ink { 0.5pt } else { 1.5pt } + green)))
  for each in sheet.opening.filter(each => each.role != "small") { paragraph(each) }
}

#let colophon(sheet, size: small) = block(width: 100%, stroke: (top: hairline), inset: (top: 0.5em), {
  set text(size: size, fill: grey)
  set par(leading: 0.42em) if not doc.large
  par(sheet.footer.map(inline).join(h(1em, weak: true) + " "))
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
  for size in if doc.size == none { (11.5pt, 11pt, 10.5pt, 10pt, 9.75pt, 9.5pt, 9.25pt, 9pt) } else { (body-size,) } {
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

#let cut-line = (paint: grey, thickness: 0.5pt, dash: "dashed")

// Four to a page or else two, in the largest type that fits. Past that, each has its own pages.
#let memos(sheet, room) = {
  let body = {
    set list(spacing: 0.5em) if not doc.large
    show heading.where(level: 2): set block(above: 0.75em, below: 0.5em) if not doc.large
    grid(
      columns: (calc.min(2.6, 17mm / body-size) * 1em, 1fr), column-gutter: 0.6em, align: horizon,
      pdf.artifact(image(bytes(doc.emblem), format: "svg", width: 100%)),
      {
        text(size: small / body-size * 1em, fill: green, strong(shown(sheet.kicker)))
        linebreak()
        text(size: 1.15em, strong(shown(sheet.title, longest: longest - 3)))
      },
    )
    sheet.blocks.map(item).join()
    for each in sheet.footer { par(text(size: if doc.size == none { 0.75em } else { 1em }, fill: grey, inline(each))) }
  }
  let (inset, height) = (4mm, room.height / 2 - 0.5mm)
  for across in if doc.large { (1,) } else { (2, 1) } {
    let sizes = (13pt, 12.5pt, 12pt, 11.5pt, 11pt, 10.5pt, 10pt) + if across == 1 { (9.5pt, 9pt) }
    for size in if doc.size == none { sizes } else { (body-size,) } {
      let card = text(size: size, body)
      if measure(card, width: room.width / across - 2 * inset).height <= height - 2 * inset {
        let copies = if sheet.copies > 0 { sheet.copies } else { 2 * across }
        return grid(columns: (1fr,) * across, rows: height, inset: inset, stroke: cut-line, ..(card,) * copies)
      }
    }
  }
  let card = text(size: if doc.size == none { 13pt } else { body-size }, body)
  ((card,) * calc.max(1, sheet.copies)).join(pagebreak())
}

// Each starts with a heading, and is kept whole if a page can hold it.
#let slips(sheet, room) = {
  let starts = range(sheet.blocks.len()).filter(at => sheet.blocks.at(at).kind == "heading")
  let cards = starts.zip(starts.slice(1) + (sheet.blocks.len(),)).map(((start, end)) => {
    par(text(size: small, fill: green, shown(sheet.kicker + " · " + sheet.title)))
    heading(level: 2, text(size: 1.3em, sheet.blocks.at(start).text))
    for each in sheet.blocks.slice(start + 1, end) { if each.kind == "paragraph" { v(0.4em) }; item(each, low: true) }
  })
  let tall = measure(cards.first(), width: room.width / sheet.across - 8mm).height + 8mm
  if tall > room.height { return cards.join(pagebreak()) }
  // So many rows that the slips end with a page.
  let down = (6, 4, 3, 2, 1).find(rows => rows * tall < room.height - 1mm)
  let rows = if down == none { auto } else { (room.height - 1mm) / down }
  grid(columns: (1fr,) * sheet.across, rows: rows, inset: 4mm, stroke: cut-line, ..cards)
}

#let body-of(each, room) = if each.kind == "memo" {
  memos(each, room)
} else if each.kind == "slips" {
  slips(each, room)
} else if each.kind == "board" {
  // The page is for playing on, so the words around the board stay modest.
  let size = calc.min(body-size, 16pt)
  set text(size: size)
  masthead(each, 12mm, size: size)
  block(height: 1fr, width: 100%, align(center + horizon, drawing(each.blocks.first(), width: 100%, height: 100%, fit: "contain")))
  colophon(each, size: calc.min(small, size))
} else {
  let in-columns = each.kind == "sheet" and not doc.large
  masthead(each, 17mm)
  if in-columns {
    let taken = measure(masthead(each, 17mm), width: room.width).height + measure(colophon(each), width: room.width).height
    fitted(each.blocks, room.width, room.height - taken - 1.7 * body-size)
  } else if each.kind == "comparison" and doc.size == none {
    // A sentence that introduces figures, or ways to choose from, stays with it.
    let introduces(at) = each.blocks.at(at).kind == "paragraph" and each.blocks.at(at + 1, default: (:)).at("role", default: "") in ("figures", "options")
    let body = each.blocks.enumerate().map(((at, it)) => if introduces(at) { block(sticky: true, item(it)) } else { item(it) }).join()
    let fits(size) = measure(text(size: size, body), width: room.width).height < room.height - 54mm
    text(size: (12pt, 11pt, body-size).find(size => size == body-size or fits(size)), body)
  } else {
    // The pieces of a grid that was too wide start at the top of a page, to be laid side by side.
    let is-grid(it) = it.at("role", default: "") == "grid"
    let pieces = each.blocks.filter(is-grid).len()
    for it in each.blocks {
      if pieces > 1 and is-grid(it) { pagebreak(weak: true) }
      item(it, low: each.kind == "report")
    }
  }
  // It comes after the body, as it is read. A short one sits at the foot of a sheet; a long one must be free to run over.
  let short = each.footer.flatten().map(part => part.text.len()).sum(default: 0) < 1200
  if short and in-columns { place(bottom, float: true, clearance: 0.6em, colophon(each)) } else if each.footer.len() > 0 { colophon(each) }
}

#let folio = context {
  let (at, last) = (counter(page).get().first(), counter(page).final().first())
  if last > 1 { align(right, text(size: folio-size, fill: grey)[#at / #last]) }
}

// A `bare` page is set apart, to be placed in a long document, which gives it its badge and folio.
#for sheet in doc.pages {
  let each = doc.parts.at(sheet.part)
  let margin = margins(each)
  let badge = if sheet.badge != "" { align(right, text(size: badge-size, strong(sheet.badge))) }
  set page(
    flipped: each.kind == "board" or each.landscape, margin: margin,
    header: badge, header-ascent: 0.7 * badge-size - 1.5mm, footer: if "bare" not in sheet { folio },
  )
  if each.kind == "placed" {
    for number in range(1, each.count + 1) {
      let whole = image(each.file, page: number, alt: each.title)
      page(place(top + left, dx: -margin.x, dy: -margin.top, block(width: 100% + 2 * margin.x, height: 100% + margin.top + margin.bottom, whole)))
    }
  } else {
    context body-of(each, (width: page.width - 2 * margin.x, height: page.height - margin.top - margin.bottom))
    pagebreak(weak: true)
  }
}
