import os
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from hall.cli import main
from hall.cli.completion import command_tree

ASK = {
    "bash": """. ./script; read -ra COMP_WORDS <<< "$LINE"
        [[ $LINE == *' ' ]] && COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _hall; printf '%s\\n' "${COMPREPLY[@]}" """,
    "fish": 'source script; complete -C "$LINE" | cut -f1',
}
OFFERS = {
    "hall st": {"station", "starts", "standings"},
    "hall booklet t": {"take-back"},
    "hall booklet print here --des": {"--despite-differences"},
    "hall print here --des": set(),
    "hall new here --preset ": {"blank", "gp-2018", "gp-swiss", "wpc-2014"},
    "hall solve --genre nuri": {"nurikabe"},
    "hall completion f": {"fish"},
}


def test_every_command_and_option_explains_itself():
    tree = command_tree()
    assert "hall booklet add" in tree
    assert [called for called, it in tree.items() if not it.help] == []
    silent = {
        f"{called} {option.opts[-1]}"
        for called, it in tree.items()
        for option in it.params
        if isinstance(option, click.Option) and not option.help
    }
    assert silent == set()


def test_the_list_of_commands_loads_no_heavy_library():
    code = (
        "import sys; from hall.cli import main; main(['--help'], standalone_mode=False);"
        "sys.exit(sorted({'numpy', 'pydantic', 'aiohttp', 'rich'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "doctor" in done.stdout


@pytest.mark.parametrize("shell", os.environ.get("HALL_SHELLS", "bash").split())
def test_a_real_shell_completes_commands_options_presets_and_genres(shell, program, tmp_path):
    (tmp_path / "script").write_text(CliRunner().invoke(main, ["completion", shell]).stdout)
    for line, wanted in OFFERS.items():
        done = subprocess.run(
            [program(shell), "-c", ASK[shell]],
            cwd=tmp_path,
            env=os.environ | {"LINE": line},
            capture_output=True,
            text=True,
        )
        assert (set(done.stdout.split()), done.stderr) == (wanted, ""), line
