"""Yorumlama ünitesinin grafikleri."""
