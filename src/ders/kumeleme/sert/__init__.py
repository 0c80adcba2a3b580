"""Her satıra tek bir küme numarası veren yöntemler: k-ortalamalar ve hiyerarşik kümeleme."""
