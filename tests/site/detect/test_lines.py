import markdown

from rollbook_site.link.book import link_pages
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings

FRONT = "---\ntitle: d2 Find\n---\n"
BODY = """
## Finds

```
| d2 | Find |
```

| d2 | Find |
|----|------|
| 1  | [Mud](mud.md) &amp; tar |
| 2  | Gold |

!!! note "Again"

    | d2 | Find |
    |----|------|
    | 1  | Mud  |
    | 2  | Gold |

### d2 trees

1. **Ash**
2. Elm

|   |   |
|---|---|
| d2 | Hat |
| 1 | Cap |
| 2 | Fez |

<table>
<tr>
<th>d2</th><th>Shoe</th></tr>
<tr><td>1</td><td>Clog</td></tr><tr><td>2</td><td>Boot</td></tr>
</table>
"""


def test_lines_are_found_without_the_renderers_help():
    extensions = ["tables", "admonition", "fenced_code", "toc"]
    html = markdown.markdown(BODY, extensions=extensions, extension_configs={"toc": {"permalink": True}})
    found = link_pages([Page("a.md", "a/", FRONT + BODY, html)], Settings()).pages["a"].tables
    assert [table.line for table in found] == [11, 18, 25, 28, 34]
    assert [table.table.title for table in found[:3]] == ["Find", "Again", "Trees"]
