"""Kullanıcının pandas, Polars ve NumPy tablolarının okunması. Her tablo `Cerceve` sınıfından geçer."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
