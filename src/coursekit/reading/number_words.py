"""Figures that Turkish writes in words. Counts up to ten ("iki adım") are left alone: most are not results."""

import re

_ONES = "bir|iki|üç|dört|beş|altı|yedi|sekiz|dokuz"
_TENS = "yirmi|otuz|kırk|elli|altmış|yetmiş|seksen|doksan"
_POWERS = "yüz|bin|milyon|milyar"
_NUMBER = rf"(?:{_ONES}|on|{_TENS}|{_POWERS}|buçuk)"
_NUMBERS = rf"{_NUMBER}(?:\s*{_NUMBER})*"
# Possessive and case endings, and the copula. Spelled out, so that "kat" does not match "katkı" or "katman".
_ENDING = r"(?:s?[ıiuü]n?)?(?:y?[ae]|y?[ıiuü]|[dt][ae]n?|n?[ıiuü]n|y?l[ae]|l[ıiuü]k)?(?:[dt][ıiuü]r|y?[dt][ıiuü])?"

FIGURE_IN_WORDS = re.compile(
    rf"""\b(?:
      (?:{_NUMBERS}|birkaç|onlarca|yüzlerce) \s+ (?:kat|misl) {_ENDING}                 # altı kat
    | (?!bir[dt]) {_NUMBERS} [dt][ae] \s+ (?:{_NUMBERS}|dörd|buçuğ) {_ENDING}           # üçte biri, yüzde kırk
    | yarı(?:sı{_ENDING}|y[ıa]|dan|nın|m{_ENDING}) | çeyreği{_ENDING}
    | (?:{_NUMBERS}\s*)? (?:{_TENS}) (?:\s*{_NUMBER})* {_ENDING}                        # kırk iki
    | on \s* (?:{_ONES}) | (?:{_NUMBERS}\s*)? (?:{_POWERS}) (?:\s+{_NUMBER})* (?=\s+\w)    # on iki, üç yüz
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
