"""Türk alfabesine göre sıralama."""

_ALFABE = "abcçdefgğhıijklmnoöpqrsştuüvwxyz"
_KUCUK = str.maketrans("IİÂÎÛâîû", "ıiaiuaiu")
# Harfler, rakamlardan ve işaretlerden sonra gelen ardışık karakterlere çevrilir.
_SIRALI = str.maketrans(_ALFABE, "".join(chr(0xE000 + no) for no in range(len(_ALFABE))))


def turkce_sira(deger: object) -> tuple[int, float, str]:
    """Bir sıralama anahtarı: önce sayılar, sonra alfabe sırasıyla metinler, en sonda boş değer."""
    if isinstance(deger, int | float) and deger == deger:
        return 0, deger, ""
    if deger is None or isinstance(deger, float):
        return 2, 0, ""
    return 1, 0, str(deger).translate(_KUCUK).lower().translate(_SIRALI)
