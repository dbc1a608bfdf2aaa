"""The examples in the README and the manual run, and what they point at exists."""

import doctest
import importlib
import re
import shlex
import subprocess

import pytest

from tests.support import ROOT, XQ, xq

PAGES = [ROOT / "README.md", ROOT / "README.zh.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in text(p)], ids=lambda p: p.name)
def test_python_examples(page):
    source = re.sub(r"^```.*", "", text(page), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


def test_the_readmes_commands(native, tmp_path):
    """`...` stands for any text."""
    (tmp_path / "puzzles").symlink_to(ROOT / "puzzles")
    (tmp_path / "solver").symlink_to(ROOT / "solver")
    examples = re.split(r"^\$ xq ", "".join(blocks(PAGES[0], "console")), flags=re.MULTILINE)[1:]
    assert examples
    for example in examples:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            [*XQ, *shlex.split(command)], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        pattern = ".*".join(map(re.escape, re.split(r"(?<!\d)\.\.\.\n?", expected)))
        assert done.returncode == 0, done.stderr
        assert re.fullmatch(pattern, done.stdout, re.DOTALL), done.stdout


def test_the_readmes_diagram_is_what_xq_draws(tmp_path):
    xq("show", "puzzles/quiet-key.txt", "--move", "b6c8", "--svg", tmp_path / "new.svg")
    assert text(tmp_path / "new.svg") == text(ROOT / "docs" / "quiet-key.svg")


def test_the_certificates_in_the_manual_are_accepted():
    done = xq("verify", "-", stdin="".join(blocks(ROOT / "docs" / "certificates.md", "json")))
    assert (done.returncode, done.stdout.count("accepted")) == (0, 2)


def test_the_public_names_are_those_of_the_manual():
    rows = re.findall(r"^\| `(solver[\w.]+)` \| (.*) \|$", text(ROOT / "docs/api.md"), re.MULTILINE)
    assert rows
    for package, names in rows:
        assert set(importlib.import_module(package).__all__) == set(re.findall(r"\w+", names))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text(page))
    assert [link for link in links if not (page.parent / link).exists()] == []
