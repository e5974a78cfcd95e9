site_name: Rollbook
site_description: Playable tabletop rulebooks, built from Markdown

theme: material

plugins:
  - search
  - rollbook/commonmark
  - rollbook/navigation
  - rollbook/theme
  - rollbook/offline:
      offer_zip: true
  - rollbook:
      rules: [rules_core/games/manual.py]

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
      - guide/generators.md
      - guide/sheets.md
      - guide/python.md
      - guide/markdown.md
      - guide/notation.md
      - guide/settings.md
      - guide/publishing.md
      - guide/performance.md
      - guide/architecture.md
