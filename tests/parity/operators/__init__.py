"""Each module lists `CASES` for a family of operators."""
