"""The report of an audit: as text, as a page and as a spreadsheet."""
