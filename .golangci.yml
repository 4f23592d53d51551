version: "2"
linters:
  default: standard
  enable: [errorlint, gochecknoglobals, gochecknoinits, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gochecknoglobals]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
