"""Join the C++ examples of Markdown pages into one source file.

Usage: extract_examples.py OUTPUT PAGE...

A page becomes one function. Each example opens a scope inside the last, so it may use or hide the
names before it.
"""

import json
import re
import sys
from pathlib import Path

EXAMPLE = re.compile(r"^```(?:cpp|c\+\+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)


def source_of(pages):
    includes = set()
    functions = []
    for page in pages:
        text = page.read_text(encoding="utf-8")
        examples = list(EXAMPLE.finditer(text))
        body = ""
        for example in examples:
            includes.update(INCLUDE.findall(example[1]))
            line = text.count("\n", 0, example.start(1)) + 1
            body += f"{{\n#line {line} {json.dumps(str(page))}\n{INCLUDE.sub('', example[1])}"
        if examples:
            functions.append(f"{{{json.dumps(page.name)}, [] {body}{'}' * len(examples)}}},")
    if not functions:
        sys.exit("the pages hold no C++ example")
    main = ["int main() {", "return run_pages({", *functions, "});", "}", ""]
    return "\n".join(['#include "docs_support.hpp"', *sorted(includes), *main])


if __name__ == "__main__":
    output, *pages = map(Path, sys.argv[1:])
    output.write_text(source_of(pages), encoding="utf-8")
