"""One function for each format that is written: `write_NAME(record, target)` gives its bytes."""
