site_name: Makine Öğrenmesi Dersleri
site_description: Kümeleme ve model yorumlama üzerine, her sayısı kodla hesaplanıp denetlenen Türkçe dersler.
# Only the 404 page, the sitemap and the notebooks' install cell use the address; every other link is relative.
site_url: !ENV [SITE_URL, null]

# Not `repo_url`, with which Material asks GitHub for the repository's stars.
extra:
  repository: !ENV [REPOSITORY_URL, null]

nav:
  - Ana sayfa: index.md
  - Abone tablosu: tablo.md
  - Kümeleme:
      - kumeleme/sert-kumeleme.md
      - kumeleme/olasiliksal-kumeleme.md
      - kumeleme/kume-sayisi.md
      - kumeleme/vaka-calismasi.md
  - Model yorumlama:
      - yorumlama/model-ve-alt-gruplar.md
      - yorumlama/kuresel-onem.md
      - yorumlama/yerel-aciklama.md
      - yorumlama/kismi-bagimlilik.md
      - yorumlama/vaka-calismasi.md
  - Kaynaklar:
      - kendi-verinizle.md
      - sozluk.md
      - karar-defteri.md
      - egitmenler.md
      - hiz.md
  - Kitaplık başvurusu:
      - Başlıca adlar ve sınırlar: basvuru/index.md
      - Kümeleme: basvuru/kumeleme.md
      - Yorumlama: basvuru/yorumlama.md
      - Veri: basvuru/veri.md
      - Tablolar ve grafikler: basvuru/gosterim.md
      - Kaynak kodu: basvuru/kaynak-kodu.md

not_in_nav: |
  /defterler/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: web/theme
  language: tr
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Koyu görünüme geç }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/white-balance-sunny, name: Açık görünüme geç }

hooks:
  - src/coursekit/outputs/site/hooks.py
  - src/coursekit/outputs/site/html_hooks.py
  - src/coursekit/outputs/runner/hooks.py

# Material's search cannot be taught Turkish, so the theme has its own.
plugins:
  - mkdocs-jupyter:
      include: ["*.ipynb"]
      execute: false  # The build hook has executed them by then, side by side.
      cache: false

markdown_extensions:
  - abbr
  - admonition
  - attr_list
  - def_list
  - footnotes:
      BACKLINK_TITLE: Metne dön
  - md_in_html
  - tables
  - toc:
      permalink: "#"
      permalink_title: Bu bölümün bağlantısı
      toc_depth: 3
      slugify: !!python/name:coursekit.outputs.site.anchors.slugify
  - pymdownx.arithmatex:
      generic: true
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

extra_css:
  - assets/runner/runner.css

extra_javascript:
  - { path: assets/runner/page.js, type: module }

watch:
  - src
  - web/theme
