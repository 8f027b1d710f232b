import json
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import carom
import pytest


def test_the_package_is_installed_with_its_types():
    folder = Path(carom.__file__).parent
    assert folder.parent.samefile(sysconfig.get_path("platlib"))
    assert (folder / "py.typed").exists() and (folder / "_core.pyi").exists()


def test_versions_agree(command):
    assert carom.__version__ == metadata.version("carom")
    assert carom.__version__ in command("--version").stdout


def test_the_command_keeps_its_exit_status(command):
    assert "absent.toml" in command("run", "absent.toml", status=2).stderr


def test_the_lab_says_how_to_get_it(command):
    assert "./dev lab" in command("lab", status=1, env={"PATH": "."}).stderr


def test_the_command_reports_after_a_signal(program, gas):
    gas.save("gas.toml")
    words = [program, "run", "gas.toml", "--until", "1e12", "--json", "--events", "-"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        report = json.loads(process.stdout.readlines()[-1])
    assert (process.returncode, report["stopped"]) == (3, "interrupted")


@pytest.mark.skipif(not shutil.which("cmake"), reason="needs cmake")
def test_all_missing_packages_are_named_at_once(root):
    nothing_installed = [f"-DCMAKE_FIND_ROOT_PATH={Path.cwd()}"]
    nothing_installed += ["-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
    words = ["cmake", "-S", root, "-B", "b", "-DSKBUILD=2", "-DCAROM_PYTHON=ON", *nothing_installed]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode != 0
    assert re.search(r"apt-get install python3-dev .*libfmt-dev .*libtomlplusplus-dev", done.stderr)


def test_the_examples_of_the_docs_run(root):
    Path("examples").symlink_to(root / "examples")
    ran = []
    for page in [root / "README.md", *root.glob("docs/*.md")]:
        if blocks := re.findall(r"^```python\n(.*?)^```", page.read_text(), re.M | re.S):
            subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True, timeout=120)
            ran.append(page.name)
    assert "python.md" in ran
