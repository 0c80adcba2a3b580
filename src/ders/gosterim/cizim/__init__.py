"""Grafik işlevleri. Hepsi NumPy dizileri ve adlar alır, bir `Grafik` döndürür.

Ortak parçalar ve genel grafikler bu klasörde, bir üniteye özgü grafikler o ünitenin klasöründedir.
Kullanıcının metni yalnızca veri değeri ya da başlık olur; alan adına ve ifadelerin içine hiç girmez.
"""
