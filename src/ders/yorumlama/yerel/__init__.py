"""Bir satırın çevresine bakan yöntem: komşular, bölme ve vekil model."""
