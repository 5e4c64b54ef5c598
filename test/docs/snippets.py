"""Checks the code blocks of the README and the manual, by the language of each fence.

sh       run by bash, in a scratch folder that holds datasets/ and is shared by the page's blocks
console  the same for lines after "$ "; the other lines must appear in the output, in order, and
         "..." stands for any text
cpp      statements, which are compiled and run as one function for each page
python   run by test/python, as one script for each page
bash     needs the network, root or public data, so only its syntax is checked
others   not code

A block after a line "<!-- from PATH -->" must instead be a quotation of that file, which has tests
of its own. Each cmake block must be one.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(
    r"(?:^<!-- from (?P<source>\S+) -->\n+)?^```(?P<language>\w*)\n(?P<text>.*?)^```$", re.M | re.S
)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]+)")


class SnippetError(Exception):
    pass


def line_of(block):
    return block.string.count("\n", 0, block.start("text")) + 1


def squeezed(text):
    return " ".join(text.split())


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "datasets", Path(folder) / "datasets")
        yield folder


def bash(script, folder, *options):
    done = subprocess.run(
        ["bash", "-e", *options, "-c", script],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode != 0:
        raise SnippetError(f"exit status {done.returncode}:\n{done.stdout}")
    return done.stdout


def check_transcript(text, folder):
    for step in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.M)[1:]:
        command, _, expected = step.partition("\n")
        # A transcript may show an error message, and then that is what must appear.
        output = bash(f"{{ {command}\n}} || true" if expected.strip() else command, folder)
        rest = squeezed(output)
        for piece in filter(None, map(squeezed, re.split(r"\n|\.\.\.", expected))):
            _, found, rest = rest.partition(piece)
            if not found:
                raise SnippetError(f"{command}\nshould print {piece!r}, but printed:\n{output}")


def check_block(block, folder):
    source, language, text = block.group("source", "language", "text")
    if source:
        if squeezed(text) not in squeezed((ROOT / source).read_text()):
            raise SnippetError(f"this is not a quotation of {source}")
    elif language == "cmake":
        raise SnippetError("a cmake block must quote a file that is tested")
    elif language == "sh":
        bash(text, folder)
    elif language == "bash":
        bash(text, folder, "-n")
    elif language == "console":
        check_transcript(text, folder)


def faults_of(page):
    text = page.read_text()
    for target in LINK.findall(BLOCK.sub("", text)):
        if not (page.parent / target).exists():
            yield f"{page}: the link to {target} is broken"
    with scratch_folder() as folder:
        for block in BLOCK.finditer(text):
            try:
                check_block(block, folder)
            except SnippetError as error:
                yield f"{page}:{line_of(block)}: {error}"


def cpp_program():
    includes = {"#include <circlet/circlet.hpp>", "#include <iostream>"}
    body = ""
    for page in PAGES:
        body += "[] {\n"
        for block in BLOCK.finditer(page.read_text()):
            if block["language"] == "cpp" and not block["source"]:
                includes.update(re.findall(r"^#include .*", block["text"], re.M))
                body += f'#line {line_of(block)} "{page}"\n'
                body += re.sub(r"^#include .*", "", block["text"], flags=re.M)
        body += "}();\n"
    return "\n".join([*sorted(includes), "int main() {", body, "}", ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["write-cpp", "run-cpp", "check"])
    parser.add_argument("path", type=Path, help="the source, the program, or circlet's folder")
    arguments = parser.parse_args()

    if arguments.action == "write-cpp":
        arguments.path.write_text(cpp_program())
    elif arguments.action == "run-cpp":
        with scratch_folder() as folder:
            subprocess.run([arguments.path], cwd=folder, check=True)
    else:
        os.environ["PATH"] = f"{arguments.path.resolve()}{os.pathsep}{os.environ['PATH']}"
        sys.exit("\n".join(fault for page in PAGES for fault in faults_of(page)) or None)


if __name__ == "__main__":
    main()
