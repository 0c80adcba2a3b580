import pytest

from coursekit.checking import suffixes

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
        "---\ndescription: 74 nokta\n---\n",
    ],
)
def test_an_unmarked_number_fails_wherever_it_stands(check, prose):
    assert "unmarked number 74" in check(prose)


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
