version: "2"
run:
  tests: true
  build-tags: [slow, jvm, browser, truth]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # Reports print to terminals and buffers; files are checked when they are closed.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    misspell:
      # Upstream's own spellings.
      ignore-rules: [unknow, reseaon]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
