"""Running a page's blocks in the reader's browser. The page's half is in web/theme/assets/runner/."""
