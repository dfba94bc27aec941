from reqloom.report import bundle


def test_each_module_comes_once_and_after_what_it_imports(tmp_path):
    (tmp_path / "parts").mkdir()
    for name, text in {
        "main.js": 'import { a } from "./parts/a.js";\nimport {\n  b,\n} from "./b.js";\na(b);\n',
        "parts/a.js": 'import { b } from "../b.js";\nexport const a = () => b;\n',
        "b.js": 'import { a } from "./parts/a.js";\nexport const b = "export it";\n',
    }.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert bundle(tmp_path / "main.js") == 'const b = "export it";\nconst a = () => b;\na(b);\n'
