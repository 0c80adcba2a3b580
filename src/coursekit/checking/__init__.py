"""Runs a page, compares what it says with what the run gave, and updates it. The browser imports this package too."""
