site_name: Rollbook
site_description: Playable tabletop rulebooks, built from Markdown

theme:
  name: material
  # The look that a bare folder gets.
  custom_dir: plugins/rollbook_mkdocs/folder/theme
  font: false
  favicon: assets/favicon.svg
  icon:
    logo: material/dice-d20-outline
  features: [navigation.instant, navigation.indexes, navigation.footer, navigation.sections, toc.follow]
  palette:
    - media: "(prefers-color-scheme)"
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-auto, name: Switch to light mode }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: "Follow the system's mode" }

extra_css: [assets/book.css]
extra_javascript: [assets/instant.js]
extra:
  generator: false

plugins:
  - search
  - rollbook/commonmark
  - rollbook

validation:
  anchors: warn
  omitted_files: warn

nav:
  - index.md
  - Dice Lab: dice-lab.md
  - The Hyperspace Sea:
      - hyperspace-sea/index.md
      - hyperspace-sea/planets.md
  - Manual:
      - guide/start.md
      - guide/playing.md
      - guide/authoring.md
      - guide/markdown.md
      - guide/notation.md
      - guide/settings.md
      - guide/publishing.md
      - guide/performance.md
      - guide/architecture.md
