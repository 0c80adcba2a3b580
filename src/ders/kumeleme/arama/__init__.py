"""Bir tablo için en iyi karışımın aranması: sütunların seçimi, başlangıçlar ve onların yarışı."""
