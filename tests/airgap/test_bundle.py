import subprocess
import sys
import zipfile

import pytest
from packaging.requirements import Requirement

from reqloom.airgap import check_request, pack
from reqloom.airgap.wheels import THIS_PYTHON, Target
from reqloom.errors import InputError
from reqloom.toolbox.conda import this_platform


def install(folder, python=THIS_PYTHON, changed=False):
    """Run the installer of a bundle that has one stand-in wheel."""
    wheel = folder / "pip-1-py3-none-any.whl"
    wheel.write_text("wheel")
    pack._pack(
        folder / "b.zip", {f"wheels/{wheel.name}": wheel}, Target(this_platform(), python), []
    )
    zipfile.ZipFile(folder / "b.zip").extractall(folder / "unpacked")
    if changed:
        (folder / "unpacked/wheels" / wheel.name).write_text("other")
    done = subprocess.run([sys.executable, "unpacked"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 2
    return done.stderr


def test_a_changed_file_is_not_installed(tmp_path):
    assert "does not have its checksum" in install(tmp_path, changed=True)


def test_another_python_is_told_which_bundle_it_needs(tmp_path):
    assert f"--python {THIS_PYTHON}" in install(tmp_path, python="3.99")


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "reqloom").mkdir()
    (tmp_path / "reqloom/notes.txt").touch()
    assert "holds other files" in install(tmp_path)


def test_dependencies_are_chosen_for_the_target_and_not_for_this_machine():
    colorama = Requirement('colorama; platform_system == "Windows"')
    assert Target("win-64", "3.12").needs(colorama, ())
    assert not Target("linux-64", "3.12").needs(colorama, ())


@pytest.mark.parametrize(("platform", "python"), [("windows", None), (None, "3.9"), (None, "new")])
def test_an_unknown_target_is_refused(platform, python, empty, tmp_path):
    with pytest.raises(InputError):
        check_request(tmp_path / "b.zip", empty, platform, python)
