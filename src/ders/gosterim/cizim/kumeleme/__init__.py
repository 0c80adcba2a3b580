"""Kümeleme ünitesinin grafikleri."""
