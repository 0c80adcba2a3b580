"""Katkı payları (Shapley değerleri): tam hesap, kestirim ve taban."""
