"""The most that xq reads. Collections are streamed, so the number of records has no limit."""

from solver.text import Message

MB = 1 << 20

#: One record, and so one line of text, one XQF file or one CBR file.
RECORD_BYTES = 16 * MB
#: The moves of one record, variations included.
MOVES = 500_000
#: Variations within variations.
NESTING = 1_000
#: Lists and objects within each other in a JSON record.
JSON_NESTING = 100
#: The rows of a table that has one for each move. They are all held at once.
MOVE_ROWS = 1_000_000
#: A ZIP archive or a compressed library, once unpacked.
UNPACKED_BYTES = 256 * MB
#: An Excel workbook once unpacked, and the text of its cells.
WORKBOOK_BYTES = 64 * MB
#: The index of a library.
LIBRARY_SLOTS = 1_000_000
#: A picture or a PDF as a file, a picture's pixels, and the pages that are read at once.
PICTURE_BYTES, PIXELS, PAGES = 512 * MB, 64_000_000, 1_000
#: A claimed mate length.
MATE = 10_000

TOO_LARGE = Message(
    "the record is larger than the limit of {most} MB", code="too-large", most=RECORD_BYTES // MB
)
TOO_MANY_MOVES = Message(
    "the record has more moves than the limit of {most:,}", code="too-many-moves", most=MOVES
)
TOO_DEEP = Message(
    "variations are nested deeper than the limit of {most:,}", code="too-deep", most=NESTING
)
XML_ENTITIES = Message(
    "the XML declares a document type, whose entities could expand past any limit", code="too-large"
)
