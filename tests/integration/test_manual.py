"""The migration guide's commands and programs run as they are written."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from mxcompat.cli import main

ROOT = Path(__file__).resolve().parents[2]


def test_migration_guide(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/migration.md").read_text(), re.S)
    assert {language for language, _ in blocks} == {"sh", "python"}
    for language, text in blocks:
        if language == "python":
            subprocess.run([sys.executable, "-c", text], check=True)
            continue
        for command in map(shlex.split, text.splitlines()):
            if command[1] == "run":
                subprocess.run([sys.executable, "-m", *command], check=True)
            else:
                assert main(command[1:]) == 0, command
    assert Path("back.params").read_bytes() == Path("model/shapes-0004.params").read_bytes()


def test_links_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
