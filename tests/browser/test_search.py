"""Search finds a word however a Turkish reader types it, and puts the right page first."""

import pytest
from playwright.sync_api import expect

MIXTURE, LOCAL = "kumeleme/olasiliksal-kumeleme/", "yorumlama/yerel-aciklama/"
FIRST = {
    MIXTURE: [
        "olasılıksal kümeleme",
        "olasiliksal kumeleme",
        "OLASILIKSAL KÜMELEME",
        "olasılıksal kümelemede",
        "olasiliksl",
        '"sorumluluk payı"',
        "“SORUMLULUK PAYLARININ”",
        "responsibility",
        "expectation maximization",
        "beklenti maksimizasyonu",
        "EM'nin",
        "KU43",
        "ku 43",
        "em algoritması",
    ],
    LOCAL: [
        "yerel açıklama",
        "VEKİL",
        "VEKIL",
        "vekilin",
        "(sadakat)",
        "fidelity",
        "surrogate",
        "LIME",
        "katkı payı nedir",
    ],
    "kumeleme/sert-kumeleme/": ["dbscan", "DBSCAN'in", "hiyerarsik", "k-means"],
    "kumeleme/kume-sayisi/": ["küme sayısı", "kume sayisini", "silhouette score", "kume sayisi nasil secilir"],
    "yorumlama/kismi-bagimlilik/": ["KISMİ BAĞIMLILIK", "kısmi bağımlılığın", "partial dependence", "kismi bag"],
    "yorumlama/kuresel-onem/": ["küresel önem", "permutation importance", "öznitelik önemi"],
    "basvuru/kumeleme/": ["KarisimModeli.fit"],
}
SAME_WORD = [
    "ışık IŞIK isik ışığı",
    "ikinci İKİNCİ IKINCI i̇ki̇nci̇",
    "küme kümeler kümelerin kümeye kümesinde kümelerdeki kümedir",
    "kümeleme kümelemede kümelemenin",
    "eşik eşiği eşiğin eşikte eşikten",
    "kayıt kaydı kayıtlar",
    "kazanç kazancı kazançtan",
    "şekil şekli şekilde",
    "pay payı payları paylarıyla",
    "grup grubu gruplarda",
    "çizgisi çizgisini çizgisinden",
]

# Each name in the glossary, with each kind of typo at a third and at two thirds of its length.
TYPOS = """async () => {
  const { createEngine } = await import("./assets/search/engine.js");
  const index = await (await fetch("assets/search/index.json")).json();
  const { search } = createEngine(index);
  const first = (query) => search(query).found[0]?.page.url;
  const names = index.glossary.flatMap((term) => [...term.names, ...term.aliases]).filter((name) => name.length > 4);
  const kinds = {
    insertion: (rest) => `r${rest}`,
    deletion: (rest) => rest.slice(1),
    substitution: (rest) => `z${rest.slice(1)}`,
    transposition: (rest) => rest[1] + rest[0] + rest.slice(2),
  };
  return Object.fromEntries(Object.entries(kinds).map(([kind, slip]) => {
    const same = names.flatMap((name) => [1, 2].map((third) => {
      const cut = Math.floor((name.length * third) / 3);
      return first(name.slice(0, cut) + slip(name.slice(cut))) === (first(name) ?? "none");
    }));
    return [kind, same.filter(Boolean).length / same.length];
  }));
}"""


@pytest.fixture
def search(page, base_url):
    """Types a query, and gives the addresses of the results from the site's root."""
    page.goto("tablo/")
    page.get_by_role("button", name="Ara", exact=True).click()

    def results(query):
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".ders-search [role=status]")).to_contain_text(f"“{query}”")
        links = page.locator(".ders-search a").evaluate_all("(links) => links.map((link) => link.href)")
        return [link.removeprefix(base_url) for link in links]

    return results


def test_the_right_page_ranks_first(search):
    wanted = {query: path for path, queries in FIRST.items() for query in queries}
    first = {query: (search(query) or [""])[0].partition("#")[0] for query in wanted}
    assert {query: path for query, path in first.items() if path != wanted[query]} == {}


def test_a_term_with_one_wrong_key_leads_where_the_term_does(page):
    page.goto("")
    assert {kind: share for kind, share in page.evaluate(TYPOS).items() if share < 0.97} == {}


@pytest.mark.parametrize(
    ("query", "instead"),
    [("sorumlulukpayı", "sorumluluk payı"), ("pengeun", "penguen"), ("siluet zürafası dirsek", "siluet dirsek")],
)
def test_the_reader_is_told_what_was_searched_instead(search, page, query, instead):
    found = search(query)
    expect(page.locator(".ders-search [role=status]")).to_contain_text(f"yerine “{instead}” arandı")
    assert found == search(instead)


@pytest.mark.parametrize("query", ["vekil modeli", "kismi bag", "ku43"])
def test_an_inflected_or_half_typed_query_is_not_corrected(search, page, query):
    assert search(query)
    expect(page.locator(".ders-search [role=status]")).not_to_contain_text("yerine")


def test_forms_of_a_word_share_a_stem_and_different_words_do_not(page):
    page.goto("")
    stems = page.evaluate(
        """async (groups) => {
          const { stemmer, words } = await import("./assets/search/turkish.js");
          const stem = stemmer(new Set(groups.map((group) => words(group)[0])));
          return groups.map((group) => [...new Set(words(group).map(stem))]);
        }""",
        SAME_WORD,
    )
    wanted = ["isik", "ikinci", "kume", "kumeleme", "esik", "kayit", "kazanc", "sekil", "pay", "grup", "cizgisi"]
    assert stems == [[stem] for stem in wanted]


def test_a_decisions_id_leads_to_the_decision_and_notebooks_stay_out(search):
    assert search("ku43")[0] == f"{MIXTURE}#ku43"
    assert [link for link in search("kümeleme") if link.startswith("defterler/")] == []


@pytest.mark.parametrize("query", ["zürafa", "ku99", "<img src=x onerror=alert(1)>", "*(\\[", "constructor __proto__"])
def test_a_query_without_results_says_so_and_stays_text(search, page, query):
    assert search(query) == []
    expect(page.locator(".ders-search [role=status]")).to_have_text(f"“{query}” bulunamadı.")


def test_search_works_from_the_keyboard(page, base_url):
    page.goto(LOCAL)
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("/")
    page.keyboard.type("ku43")
    expect(page.locator(".ders-search mark").first).to_have_text("KU43")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{base_url}{MIXTURE}#ku43")
    expect(page.locator("#ku43")).to_be_in_viewport()
