version: "2"
run:
  relative-path-mode: gomod
linters:
  default: standard
  enable:
    - errorlint
    - unconvert
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
