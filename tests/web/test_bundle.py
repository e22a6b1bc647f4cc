import subprocess

import pytest

from grapple_fsm.web.bundle import bundled
from grapple_fsm.web.pages import STATIC, web_files

LIBRARY = "export const one = 1, hidden = 2;\nexport function twice(n) {\n  return 2 * n;\n}"


def bundle(folder, main):
    (folder / "library.js").write_text(LIBRARY)
    (folder / "main.js").write_text(main)
    return bundled(folder, "main.js")


def test_each_module_keeps_its_own_scope(tmp_path):
    main = 'import {\n  one,\n  twice,\n} from "./library.js";\nconst hidden = 5;\n'
    script = bundle(tmp_path, main + "console.log(twice(hidden) + one); // No line's end follows.")
    assert subprocess.check_output(["node", "-"], input=script, text=True) == "11\n"


@pytest.mark.parametrize(
    "line",
    [
        'import library from "./library.js";',
        'import * as library from "./library.js";',
        'import { one as first } from "./library.js";',
        'import { hidden } from "./library.js";',
        'import { one } from "library";',
        "import { one } from './library.js';",
        'import "./library.js";',
        'import { again } from "./main.js";',
        'const later = () => import("./library.js");',
        "const here = import.meta.url;",
        "export default 1;",
        "export let count = 0;",
        "export function* each() {}",
        "export const { a, b } = globalThis;",
        "const a = 1; export { a };",
        'export * from "./library.js";',
        "await 1;",
        "const a = await 1;",
        'const end = "</SCRIPT>";',
    ],
)
def test_syntax_that_the_bundler_does_not_know_is_refused(tmp_path, line):
    with pytest.raises(ValueError, match=r"main\.js cannot be bundled"):
        bundle(tmp_path, line)


def test_any_module_of_the_web_table_could_join_a_report():
    for name in web_files():
        if name.endswith(".js"):
            assert f'modules["{name}"]' in bundled(STATIC, name)
