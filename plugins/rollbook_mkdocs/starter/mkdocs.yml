site_name: Night Ferry
theme: material
plugins:
  - search
  - rollbook/commonmark
  - rollbook/navigation
  - rollbook/theme
  - rollbook:
      rules: [rules.py]
