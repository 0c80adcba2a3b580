import json
import re

from packaging.version import Version

from coursekit.files import WEB


def test_every_locked_package_runs_on_the_oldest_node_that_the_readme_names():
    packages = json.loads((WEB / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    needs = {
        name: Version(re.search(r"\d+(\.\d+)*", package["engines"]["node"])[0])
        for name, package in packages.items()
        if "node" in package.get("engines", {})
    }
    ours = Version(json.loads((WEB / "package.json").read_text(encoding="utf-8"))["engines"]["node"].lstrip(">="))
    assert len(needs) > 1
    assert {name: need for name, need in needs.items() if need > ours} == {}
