from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.checking import numbers, suffixes

CODE = (
    "```python\nimport numpy as np\ngain, n, few, share, name = np.float64(0.46691), 1260, 74, 0.43243, 'dogu'\n```\n\n"
)


@pytest.mark.parametrize(
    "prose",
    [
        "[0,4669]{=gain}, [+0,47]{=gain}, [−0,5]{=-gain}, [-0,5]{=-gain}, [0,00]{=-1e-9 * n}",
        "[1.260]{=n} abonenin [74]{=few}'ü, [74'ü]{=few}, **[74]{=few}**’ünde",
        "yüzde [43,24]{=share}, %[43]{=share}, Yüzde\n[43,2]{=share}",
        "[dogu]{=name}, [`dogu`]{=name}, [—]{=np.nan}",
        "[74]{=max({1: few}.values())} | [148]{=sum(\n  few for _ in range(2))}",
        "[altı kattan fazla]{? n > 6 * few}",
        r"$g = [0{,}47]{=gain}$ ve $$\frac{1}{2\pi} \sum_{j=1}^{12} \max(x_j^2, 0{,}02) = 1$$",
        "KU37, float32, Windows-1254, `bilesen=3`, [1977]{=}, [bağ](a2/3.md#b-4), <https://a.org/10.1/2>",
        "## 1. Başlık {#bolum-1}\n\n1. bir\n2. iki\n    1. iç\n3. üç\n\n## 2. Başlık",
        "<!-- 42 -->",
        "[0,87]{=173 / 200 + 0 * n}, [0,86]{=0.865 + 0 * n}, yüzde [13]{=0.125 + 0 * n}, [−0,87]{=-0.865 + 0 * n}",
        "[2027]{=n + 767} yılı, [2027]{=n + 767}'de; [2.027]{=n + 767} abone",
        r"[3e-07]{=few * 4e-9}, [2,96e-7]{=few * 4e-9}, [`2.96e-07`]{=few * 4e-9}, [1,3E+03]{=n}",
        r"$[3{,}0 \times 10^{-7}]{=few * 4e-9}$, [3 × 10⁻⁷]{=few * 4e-9}",
        "[**74**]{=few}, [*0,47*]{=gain}, [__74__]{=few}'ü, [**74'ü**]{=few}, [**74**'ü]{=few}, [**dogu**]{=name}",
        "yüzde [**43**]{=share}, [43,2]{=share}%, $\\%[43]{=share}$, yüzde [43]{=share} ile [47]{=100 * gain}",
        "yüzde [43]{=share} ve [0,47]{=gain}; [74]{=few} %[43]{=share}",
        "`n=[1260]{=n}`, `gain=[0.47]{=gain}`, [`0.47`]{=gain}, [`0,47`]{=gain}, `n=1260`, `few=[999]{=}`",
        "[74]{=few}-[1.260]{=n}, [74]{=few}–[1.260]{=n}, $x - [74]{=few}$\n\n- [74]{=few}",
        r"$\mathbf{[0{,}47]{=gain}}$, $0{,}5\,\lambda$, $\mathbf{x} + 0{,}5$",
        "1,260<!--{=n}--> rows, 0.47<!--{=gain}-->",
        "İki katman, katkı, altında bir yarış, bu yüzden, yarıçap, üç küme, onu bir kez, [yarısı]{=}",
    ],
)
def test_right_prose_passes(check, prose):
    assert check(CODE + prose) == ""


@pytest.mark.parametrize(
    ("prose", "problem"),
    [
        ("[0,4668]{=gain}", "page.md:6: written 0,4668, computed 0,4669 from `gain`"),
        ("[0.4669]{=gain}", "computed 0,4669"),
        ("[1260]{=n}", "computed 1.260"),
        ("[−0,47]{=gain}", "computed 0,47"),
        ("[74]{=n} ve [1.260]{=few}", "written 74, computed 1.260"),
        ("[74]{=few}'i", "written 74'i, computed 74'ü"),
        ("[74]{=few}'xyz", "not a suffix"),
        ("yüzde [0,43]{=share}", "computed 43,24"),
        ("[bati]{=name}", "computed dogu"),
        ("$[0,47]{=gain}$", "computed 0{,}47"),
        ("[en büyük]{? few > n}", 'false claim "en büyük"'),
        ("[doğru]{? few}", "needs True or False"),
        ("[1]{=few > 0}", "one number or text"),
        ("[74]{=74}", "checks nothing"),
        ("[hep]{? True}", "checks nothing"),
        ("[74]{=missing}", "NameError"),
        ("[74]{=few +}", "not a Python expression"),
        ("[74] {=few}", "broken mark"),
        ("[74 tane]{? few > 0}", "unmarked number 74"),
        ("[0,87]{=0.86496 + 0 * n}", "computed 0,86"),
        ("[0,88]{=0.865 + 0 * n}", "computed 0,87"),
        ("[2026]{=n + 767}", "computed 2027"),
        ("[3e-06]{=few * 4e-9}", "computed 3e-07"),
        (r"$[3 \cdot 10^{-6}]{=few * 4e-9}$", r"computed 3 \cdot 10^{-7}"),
        ("[**75**]{=few}", "written 75, computed 74"),
        ("[**74**]{=few}'i", "computed 74'ü"),
        ("1,261<!--{=n}-->", "computed 1,260"),
        ("[74 nokta]{=few}", "only the number goes inside"),
        ("yüzde [43]{=share} ile [0]{=gain}", "reads as a percentage"),
        ("[0,99]{=99/100}", "checks nothing"),
        ("[0,99]{=round(float('0.99'), 2)}", "checks nothing"),
        ("[3]{=sum(i for i in (1, 2))}", "checks nothing"),
        ("[hep]{? 2 > 1 + 0}", "checks nothing"),
        *((f"Puan {sign}[0,47]{{=gain}}", "minus sign") for sign in ("−", "-", "–", "(−", "**−")),
        ("−[0,47]{=gain}", "minus sign"),
        ("**−**[0,47]{=gain}", "minus sign"),
        ("$x = - [0{,}47]{=gain}$", "minus sign"),
        ("$-[0{,}47]{=gain}$", "minus sign"),
        ("Söz. {? few > 0}", "broken mark"),
        ("[a [b]]{! few > 0}", "broken mark"),
    ],
)
def test_wrong_prose_fails(check, prose, problem):
    assert problem in check(CODE + prose)


@pytest.mark.parametrize(
    "prose",
    [
        "Kazanç 74.",
        "%74",
        "k=74",
        "_74_",
        "| a | 74 |",
        "## 74 nokta",
        '!!! note "74 nokta"',
        "[74 nokta](a.md)",
        "![74 nokta](a.png)",
        '<img alt="74 nokta">',
        "sarılan satır\n74. sırada",
        "`74`",
        "`oran = 74.5`",
        "$74$",
        "$n = 74$",
        r"$r \approx \frac{74}{x} = \frac{74}{2}$",
        r"$x \text{ için 74 nokta}$",
        r"$\mathbf{74}$",
        r"$\boxed{\color{red}{74}}$",
        r"$x = \bigl(74\bigr) \ldots$",
        "74. sırada",
        "---\ndescription: 74 nokta\n---\n",
    ],
)
def test_an_unmarked_number_fails_wherever_it_stands(check, prose):
    assert "unmarked number 74" in check(prose)


def test_a_decimal_in_bold_is_still_a_figure(check):
    assert "unmarked number 0{,}73" in check(r"$\mathbf{0{,}73}$")


@pytest.mark.parametrize(
    "words",
    [
        "altı kat",
        "Altı\nkatından",
        "iki buçuk katı",
        "üçte biri",
        "onda dördü",
        "yarısı",
        "yarımdır",
        "yarıdan",
        "yüzde kırk",
        "Yüzde on beşi",
        "kırk iki",
        "on iki",
        "üç yüz",
    ],
)
def test_a_figure_in_words_needs_a_mark(check, words):
    assert "unmarked figure in words" in check(f"{CODE}Bu {words} çıktı.")
    assert check(f"{CODE}Bu [{words}]{{? few > 0}} çıktı.") == ""


@pytest.mark.parametrize(
    "code",
    [
        "tur = 80",
        "TUR = 80",
        "x = dict(tur=80)",
        "T = 40\nx = dict(tur=2 * T)",
        "def f(x, tur=80): ...",
        "ayar = {'tur': 80}",
    ],
)
def test_a_setting_quoted_in_prose_is_one_that_the_code_has(check, code):
    page = f"```python\n{code}\n```\n\n`em(x, tur=80)`"
    assert check(page) == ""
    assert "written tur=999, the code has 80" in check(page.replace("x, tur=80)`", "x, tur=999)`"))


@given(st.floats(-1e9, 1e9), st.integers(0, 6))
def test_a_spelled_number_is_the_nearest_with_those_decimals_and_is_stable(value, decimals):
    literal = numbers.spell(value, f"0,{'0' * decimals}".rstrip(","))
    read_back = Fraction(literal.replace(".", "").replace(",", ".").replace("−", "-"))
    assert abs(read_back - Fraction(value)) * 10**decimals <= Fraction("0.500000001")
    assert numbers.spell(value, literal) == literal


def test_an_expression_sees_the_blocks_above_it_or_waits_for_its_name(check):
    assert check("[1]{=x}\n\n```python\nx = 1\n```\n\n[1]{=x}\n\n```python\nx = 2\n```\n\n[2]{=x}") == ""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("74'ü", "75'i"),
        ("74'ü", "72'si"),
        ("72'yi", "40'ı"),
        ("74'ünde", "6'sında"),
        ("3'ten", "10'dan"),
        ("100'e", "1.260'a"),
        ("9'a", "50'ye"),
        ("1'in", "20'nin"),
        ("5'tir", "2.000'dir"),
        ("0,4669'dur", "0,0720'dir"),
        ("0,5'lik", "0,00'lık"),
        ("3'üncü", "7'nci"),
        ("30'la", "3.000.000'la"),
        ("4'er", "6'şar"),
        ("60'tı", "2'ydi"),
    ],
)
def test_a_suffix_follows_the_last_spoken_word(before, after):
    (old, suffix), (new, expected) = before.split("'"), after.split("'")
    assert suffixes.fit(suffix, old, new) == expected
