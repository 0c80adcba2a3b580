"""Kullanıcının modeli: yalnızca tablo verilip puanı sorulan bir kara kutu."""
