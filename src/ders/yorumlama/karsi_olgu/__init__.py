"""Karşı olgular: kararı çeviren en küçük değişiklik."""
