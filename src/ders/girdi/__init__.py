"""Kullanıcının pandas, Polars ve NumPy tablolarının okunması. Her tablo `Cerceve` sınıfından geçer.

Sayılardan oluşan NumPy dizileri pandas olmadan da okunur; bu yüzden pandas, yalnızca gerektiği yerde içe aktarılır.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
