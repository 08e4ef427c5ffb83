"""One module a format, each with `read(text, path) -> Reading`, imported only when used."""
