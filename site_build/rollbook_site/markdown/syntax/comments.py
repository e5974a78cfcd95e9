"""Obsidian's `%%comments%%`. They are cut from the source, so no later step can publish one."""

from rollbook_site.markdown.scanning import Edit, Prose, Report, Source, removal

_OPENING = r"(?<!\b[dD])(?<!\d[dD])%%"  # but not the die `d%%`


def remove_comments(source: Source, report: Report) -> Source:
    text = source.text
    if "%%" not in text:
        return source
    edits = []
    prose = Prose(source, _OPENING)
    for opening in prose:
        close = text.find("%%", opening.end())
        if close >= 0:
            edits.append(removal(text, opening.start(), close + 2))
        elif not text[text.rfind("\n", 0, opening.start()) + 1 : opening.start()].strip():
            report(prose.line_of(opening), "This comment hides the rest of the page. Close it with %%.")
            edits.append(Edit(opening.start(), len(text)))
        else:
            break
        prose.position = edits[-1].end
    return source.edited(edits)
