"""Input past these is skipped or refused. Each is well above real use; docs/corpora.md lists them."""

MB = 1_000_000

# MediaWiki stores at most 2 MiB a page, and XML escaping can make that several times larger.
RECORD_BYTES = 16 * MB
WIKITEXT_CHARACTERS = 2_100_000
NESTING = 100
SQL_LINE_BYTES = 32 * MB
# Text packs about five to one. The ratio is not held against a file until it has given this much.
PACKING_RATIO = 250
PACKING_GRACE_BYTES = 64 * MB
FILES = 20_000
PATTERNS = 100
