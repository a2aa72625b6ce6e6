// One SVG stretched over a square page, and its aspect ratio for `query` to read.
#set document(date: none)
#set page(width: 720pt, height: 720pt, margin: 0pt, fill: none)
#let art = image.with(bytes(sys.inputs.svg), format: "svg")
#place(art(width: 100%, height: 100%, fit: "stretch"))
#context {
  let size = measure(art())
  metadata(size.width / size.height)
}
