import pytest

from rollbook_site.markdown import Document
from rollbook_site.privacy.marks import private_mark

HIDING = ['draft: "true"', "Draft: yes", "draft:true", "private: true", "publish: 0", "dg-publish: false"]
HIDING += ["\n# a comment\ntitle: a: b\npublished: No", "lives in: [[Keep]], [[Town]]\npublish: false"]
HIDING += ["publish: “false”", "publish: [false]", "publish:\n  - false", "publish:\n  false", "publish: later"]
HIDING += ["publish: false # yes", "publish: false\npublish: true", "{title: A, draft: true}", "gm_only: true"]
HIDING += ["tags: [npc, private]", "tags:\n- npc\n- '#secret'", "visibility: GM", "password: hunter2", "  hidden: on"]
SHOWING = ["draft: false", "draft: 3", "published: 2024-01-01", "publish:", "private: []", "publish:\ntitle: No"]
SHOWING += ["# draft: true", "secret: He is a ghoul", "search:\n  hidden: true", "status: draft\npublish: true"]
SHOWING += ["published: No Press", "publish: true # no"]


@pytest.mark.parametrize("fields", HIDING + SHOWING)
def test_front_matter_is_understood_however_it_is_spelled(fields):
    assert bool(private_mark(f"---\n{fields}\n---\nText")) is (fields in HIDING)


@pytest.mark.parametrize(
    "text",
    [
        "+++\ndraft = true\n+++\n",
        '{\n"title": "A",\n"draft": true\n}\n',
        "---\npublish: false\nText",
        "# A\n\n---\npublish: false\n---\n",
        "Draft: true\n\nText",
        "Text\n\npublish:: false",
        "Text\n\n#npc #private\n",
    ],
)
def test_a_mark_needs_no_yaml(text):
    assert private_mark(text)


@pytest.mark.parametrize("text", ["```\ndraft: true\n```", "Private: the lowest rank", "Rooms\n\nPrivate: yes"])
def test_prose_and_code_are_no_mark(text):
    assert private_mark(text) is None


def test_broken_front_matter_that_opens_with_several_words_is_not_shown():
    document = Document.from_text("---\nlives in: [[Keep]], [[Town]]\ntitle: Vane\n---\nText")
    assert (document.body.strip(), document.meta["title"]) == ("Text", "Vane")
