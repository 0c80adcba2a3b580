"""Reads a Markdown source, once, into a `Page`. Nothing here runs the page's code."""

from coursekit.reading.page import decode, parse, read

__all__ = ["decode", "parse", "read"]
