"""One homework notebook and one answer key per student. Instructors run this, so it speaks Turkish."""
