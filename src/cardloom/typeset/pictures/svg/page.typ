// One SVG stretched over a square page, and its aspect ratio for `query` to read.
// Filters become pixels, four to the point, so the page's size sets their sharpness and cost.
#set document(date: none)
#set page(width: 360pt, height: 360pt, margin: 0pt, fill: none)
#let art = image.with(bytes(sys.inputs.svg), format: "svg")
#place(art(width: 100%, height: 100%, fit: "stretch"))
#context {
  let size = measure(art())
  metadata(size.width / size.height)
}
