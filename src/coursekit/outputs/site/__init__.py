"""The site: generated pages, and what turns checked Markdown into pages that read well."""
