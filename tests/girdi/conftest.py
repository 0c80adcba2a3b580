import pytest

from ders.girdi import Cerceve, sayi_dizisi, sayi_olmayanlar


@pytest.fixture
def numbers():
    """Reads a table as the mixture does, and takes the named columns, or all, as numbers."""

    def read(table, names=None):
        frame = Cerceve(table)
        names = frame.esle(names or frame.adlar)
        sayi_olmayanlar(frame, names)
        return sayi_dizisi(frame, names, {})

    return read
