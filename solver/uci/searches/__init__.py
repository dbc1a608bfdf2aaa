"""The searches of one `go`. Each adds to the standings of the moves that may be played."""
