site_name: Night Ferry
theme: material
plugins:
  - rollbook/commonmark
  - rollbook/navigation
  - rollbook/theme
  - rollbook/offline
  - rollbook:
      rules: [rules.py]
