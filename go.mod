module zrepl

go 1.26.8
